// The sudoku's board and controls.

// The number that a key types, from 0, and whether Shift asks for the pencil. On some keyboards the
// digits themselves need Shift.
function typed({ key, code, shiftKey }) {
  const [, pad, digit] = /^(Digit|Numpad)(\d)$/.exec(code) ?? [];
  const symbol = /^\d$/.test(key) ? key : (digit ?? key);
  const needsShift = symbol === key && /\d/.test(key) && pad !== "Numpad";
  return [symbol.length === 1 ? parseInt(symbol, 36) : NaN, shiftKey && !needsShift];
}

class SudokuGame {
  inPencil = false;
  hint = null;
  layer = 0;

  constructor(game, table) {
    Object.assign(this, { game, table, state: new SudokuState(game, table.saved) });
    this.selected = Math.max(0, this.state.now.digits.indexOf(0)) % this.state.area;
    const [digits, ...others] = game.layers;
    const span = ({ low, count }) => `${low} ${count === 2 ? "or" : "to"} ${low + count - 1}`;
    const once = digits.count > game.size ? "at most once" : "once";
    const houses = game.hasBoxes ? "row, column and outlined region" : "row and column";
    const more = others.map((layer) => ` Give every cell its “${layer.name}” too, ${span(layer)}.`);
    const letters = digits.low + digits.count > 10 ? ", with A for 10 and so on" : "";
    table.lay({
      board: this.#board(),
      controls: this.#controls(),
      rules: `Put ${span(digits)} ${once} in each ${houses}.${more.join("")}`,
      keys:
        `Arrows move. Digits write${letters}. Space switches the pencil, and so does holding ` +
        "Shift, unless your digits need it. Delete erases, Ctrl+Z undoes, ? hints." +
        (others.length ? " The full stop switches what you fill in." : ""),
    });
    this.#chooseLayer(0);
  }

  onKey(event) {
    const { size, layers } = this.game;
    const [number, asksForPencil] = typed(event);
    const digit = number - layers[this.layer].low + 1;
    if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      const row = (Math.floor(this.selected / size) + down + size) % size;
      this.#select(row * size + ((this.selected + right + size) % size));
    } else if (event.key === "?") this.#hintOrApply();
    else if (digit > 0 && digit <= layers[this.layer].count) {
      this.#write(digit, this.inPencil !== asksForPencil);
    } else if (number === 0 || ["Backspace", "Delete"].includes(event.key)) this.#write(0);
    else if (event.key === " ") this.#switchPencil();
    else if (event.key === ".") this.#chooseLayer((this.layer + 1) % layers.length);
    else return false;
    return true;
  }

  undo() {
    this.#act(() => this.state.undo());
  }

  focus() {
    this.cells[this.selected].focus({ preventScroll: true });
  }

  resume() {
    this.state.resume(this.table.saved);
    this.hint = null;
    this.#show();
  }

  #board() {
    const { size, margin, picture } = this.game;
    this.cells = range(size * size).map((cell) => {
      const node = element("div", { role: "gridcell" });
      node.addEventListener("click", () => this.#select(cell));
      return node;
    });
    const rows = range(size).map((row) =>
      element("div", { role: "row" }, ...this.cells.slice(row * size, (row + 1) * size)),
    );
    const grid = element("div", { class: "cells", role: "grid", "aria-label": "Sudoku" }, ...rows);
    const board = element("div", { class: "sudoku" }, parsedSvg(picture), grid);
    const across = Math.ceil(Math.sqrt(this.game.layers[0].count));
    return withVariables(board, { size, margin, across });
  }

  #controls() {
    this.layerButtons = this.game.layers.map(({ name }, layer) =>
      button(layer ? name : "Digits", () => this.#chooseLayer(layer)),
    );
    this.pad = element("div", { class: "digits" });
    const restart = button("Restart", () => this.#act(() => this.state.restart()));
    this.pencilButton = button("Pencil", () => this.#switchPencil());
    this.hintButton = button("Hint", () => this.#hintOrApply(), { class: "explains" });
    this.undoButton = button("Undo", () => this.undo());
    return [
      ...(this.layerButtons.length > 1 ? [buttonRow(...this.layerButtons)] : []),
      this.pad,
      buttonRow(this.pencilButton, this.undoButton, this.hintButton, restart),
    ];
  }

  #chooseLayer(layer) {
    const { low, count } = this.game.layers[layer];
    this.layer = layer;
    this.layerButtons.forEach((node, at) => node.setAttribute("aria-pressed", at === layer));
    this.digitButtons = range(count).map((index) =>
      button(low + index, () => this.#write(index + 1, this.inPencil)),
    );
    const erase = button("Erase", () => this.#write(0));
    this.pad.replaceChildren(...this.digitButtons, erase);
    this.#show();
  }

  #select(cell) {
    this.selected = cell;
    this.#show();
    this.cells[cell].focus();
  }

  #write(digit, inPencil) {
    const place = this.layer * this.state.area + this.selected;
    this.#act(() => this.state.write(place, digit, inPencil));
  }

  #switchPencil() {
    this.inPencil = !this.inPencil;
    this.#show();
  }

  #hintOrApply() {
    if (this.hint?.apply) return this.#act(() => this.state.change(this.hint.apply));
    if (!this.state.isSolved) this.hint = nextHint(this.state);
    this.#show();
    byId("status").scrollIntoView({ block: "nearest" });
  }

  #act(action) {
    action();
    this.hint = null;
    // A finished puzzle drops its past, so that a whole bank fits in the browser's storage.
    const { history, now, isSolved } = this.state;
    this.table.save({ history: isSolved ? [now] : history }, isSolved);
    this.#show();
  }

  #show() {
    const { state, hint } = this;
    const digits = state.now.digits.slice(0, state.area);
    const clashes = state.clashes();
    const clashing = new Set(clashes.flatMap(({ places }) => places.map((at) => at % state.area)));
    const seen = new Set(state.peers(this.selected));
    for (const cell of this.cells.keys()) this.#showCell(cell, clashing.has(cell), seen.has(cell));
    this.digitButtons.forEach((node, index) => {
      const uses = digits.filter((digit) => digit === index + 1).length;
      node.classList.toggle("spent", !this.layer && uses >= this.game.size);
    });
    this.pencilButton.setAttribute("aria-pressed", this.inPencil);
    this.hintButton.textContent = hint?.apply ? "Apply" : "Hint";
    this.hintButton.classList.toggle("primary", Boolean(hint?.apply));
    this.undoButton.disabled = state.history.length < 2;
    this.table.say(...this.#status(clashes));
  }

  #status(clashes) {
    if (this.state.isSolved) return ["Solved! Every rule holds.", "solved"];
    if (this.hint) return [this.hint.text];
    if (clashes.length) return [`This breaks ${clashes[0].label}.`, "fault"];
    const blanks = this.cells.filter((_, cell) => this.#entriesAt(cell).includes(0)).length;
    const caveat = { 0: " This puzzle has no solution.", 2: " There is more than one solution." };
    return [`${counted(blanks, "cell")} to fill.${caveat[this.game.count] ?? ""}`];
  }

  #entriesAt(cell) {
    return this.game.layers.map(
      (_, layer) => this.state.now.digits[layer * this.state.area + cell],
    );
  }

  #showCell(cell, clash, seen) {
    const { hint, game, selected, state } = this;
    const { digits, marks } = this.state.now;
    const [node, digit, given] = [this.cells[cell], digits[cell], game.givens[cell] > 0];
    const bits = digit ? 0 : (hint?.marks ?? marks)[cell];
    const pencilled = range(game.layers[0].count + 1).filter((mark) => hasBit(bits, mark));
    const shown = (entry) => `${state.shown(cell, entry)}`;
    const isPlain = !hint && game.layers.length === 1; // Other tints would muddle these.
    const looks = {
      cell: true,
      given,
      clash,
      seen: seen && isPlain,
      alike: isPlain && digit && digit === digits[selected],
      reason: hint?.reasons?.includes(cell),
      target: hint?.targets?.some((place) => place % state.area === cell),
    };
    const words = [cellName(cell, game.size), digit ? shown(digit) : "empty", given && "given"];
    words.push(clash && "clash", bits && `pencilled ${pencilled.map(shown).join(" ")}`);
    const others = this.#otherLayers(cell);
    words.push(...others.map(({ title }) => title));
    withAttributes(node, {
      class: Object.keys(looks)
        .filter((look) => looks[look])
        .join(" "),
      tabindex: cell === selected ? 0 : -1,
      "aria-selected": cell === selected,
      "aria-readonly": given,
      "aria-invalid": clash,
      "aria-label": words.filter(Boolean).join(", "),
    });
    const written = digit ? shown(digit) : "";
    node.replaceChildren(bits ? this.#marks(pencilled, hint?.struck?.[cell]) : written, ...others);
  }

  // Each variable's value stands in a corner, and the first one's tints the cell.
  #otherLayers(cell) {
    return this.#entriesAt(cell).flatMap((entry, layer) => {
      if (!layer || !entry) return [];
      const { name, low, count } = this.game.layers[layer];
      const value = low + entry - 1;
      const node = element("small", { class: "layer", title: `${name} ${value}` }, value);
      const grey = `rgb(110 120 140 / ${(entry - 1) * 45}%)`;
      const tint = count > 2 ? `hsl(${(entry * 360) / count} 70% 55% / 30%)` : grey;
      return withVariables(node, { layer, tint: layer === 1 ? tint : "none" });
    });
  }

  #marks(pencilled, struck = 0) {
    const slots = range(this.game.layers[0].count).map((index) => {
      const text = pencilled.includes(index + 1) ? this.state.shown(0, index + 1) : "";
      return element(hasBit(struck, index + 1) ? "s" : "span", {}, text);
    });
    return element("div", { class: "marks" }, ...slots);
  }
}

KINDS.sudoku = SudokuGame;
