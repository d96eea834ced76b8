// Unpacks the games, lets the player choose one, and hands it the keyboard.

async function unpackedGames() {
  const bytes = Uint8Array.from(atob(byId("games").textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const isRated = (game) => typeof game.rating === "number";
const bandOf = (game) => (isRated(game) ? `${Math.floor(game.rating)}` : "");

class Picker {
  constructor(games) {
    this.games = games;
    this.key = `page:${games[0].id}:${games.at(-1).id}:${games.length}`;
    const bands = [...new Set(games.map(bandOf))].filter(Boolean).sort((a, b) => a - b);
    const techniques = [...new Set(games.flatMap((game) => game.techniques ?? []))].sort();
    this.#offer("rating", bands, (band) => `${band} to ${band}.9`);
    this.#offer("technique", techniques, inWords);
    byId("picker").hidden = games.length < 2;
    byId("puzzle").addEventListener("change", ({ target }) => this.#open(Number(target.value)));
    byId("next").addEventListener("click", () => this.#next());
    const last = storage.read(this.key);
    this.index = games.findIndex(({ id }) => id === last);
    this.#narrow("rating");
  }

  // Takes up what another tab has played, so that the next move here does not undo it.
  catchUp() {
    if (this.table.hasNews()) this.playing.resume();
  }

  #offer(id, values, describe) {
    const options = values.map((value) => new Option(describe(value), value));
    byId(id).replaceChildren(new Option("Any", ""), ...options);
    const last = storage.read(`${this.key}:${id}`);
    byId(id).value = values.includes(last) ? last : "";
    byId(id).parentNode.hidden = !values.length;
    byId(id).addEventListener("change", () => this.#narrow(id));
  }

  #matches() {
    const [band, technique] = [byId("rating").value, byId("technique").value];
    const fits = (game) =>
      (!band || bandOf(game) === band) && (!technique || game.techniques?.includes(technique));
    return range(this.games.length).filter((index) => fits(this.games[index]));
  }

  // Where the two filters leave nothing, the one just chosen wins.
  #narrow(chosen) {
    if (!this.#matches().length) byId(chosen === "rating" ? "technique" : "rating").value = "";
    const matches = this.#matches();
    this.#open(matches.includes(this.index) ? this.index : matches[0]);
  }

  #next() {
    const matches = this.#matches();
    this.#open(matches.find((index) => index > this.index) ?? matches[0]);
  }

  #label(index) {
    const game = this.games[index];
    const tick = storage.read(game.id)?.isSolved ? "✓ " : "";
    return `${tick}${isRated(game) ? `${game.rating.toFixed(1)} · ` : ""}${game.name}`;
  }

  #open(index) {
    const game = this.games[index];
    this.index = index;
    storage.write(this.key, game.id);
    for (const id of ["rating", "technique"]) storage.write(`${this.key}:${id}`, byId(id).value);
    const options = this.#matches().map((each) => new Option(this.#label(each), each));
    byId("puzzle").replaceChildren(...options);
    byId("puzzle").value = index;
    document.title = `${game.name} · Kenzan`;
    byId("name").textContent = game.name;
    const grade = isRated(game) ? `, rated ${game.rating.toFixed(1)}${game.scaleNote ?? ""}` : "";
    byId("summary").textContent = game.summary + grade;
    this.table?.stopReplay();
    this.table = new Table(
      game,
      () => (byId("puzzle").selectedOptions[0].text = this.#label(index)),
    );
    this.playing = new KINDS[game.kind](game, this.table);
  }
}

const picker = new Picker(await unpackedGames());

// A control keeps the keys that work it only for someone who came to it by Tab. For everyone else
// the keys are the game's, and the focus goes back to the board.
let isTabbing = false;
const CONTROL_KEYS = { BUTTON: /^( |Enter)$/, SELECT: /^( |Enter|Arrow.*|Home|End|Page.*)$/ };

function returnToBoard() {
  isTabbing = false;
  picker.playing.focus();
}

window.addEventListener("storage", () => picker.catchUp());
for (const type of ["keydown", "click"])
  window.addEventListener(type, () => picker.catchUp(), true);
document.addEventListener("pointerdown", () => (isTabbing = false));
document.addEventListener("change", () => isTabbing || returnToBoard());
document.addEventListener("click", (event) => {
  const control = event.composedPath().find((node) => node.tagName === "BUTTON");
  if (control && (!isTabbing || control.id === "next")) returnToBoard();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  isTabbing ||= key === "Tab";
  if (event.altKey || (isTabbing && CONTROL_KEYS[target.tagName]?.test(key))) return;
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() !== "z" || event.shiftKey) return;
    picker.playing.undo();
    return event.preventDefault();
  }
  // A dropdown would take any letter as the start of a choice.
  const isStray = target.closest("#picker") && (key.length === 1 || key in ARROWS);
  if (isStray) returnToBoard();
  if (picker.playing.onKey(event) || isStray) event.preventDefault();
});
document.body.dataset.ready = "true";
