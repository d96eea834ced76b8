// The sliding puzzle's board and controls. `pushes` are the player's, each a run of letters, and
// `shuffle` is the shuffled board with its plan, or null for the puzzle's own board. `earlier`
// holds the games that were put aside for another, which Undo brings back.

class SlidingGame {
  isWatching = false;

  constructor(game, table) {
    Object.assign(this, { game, table });
    this.tray = this.#tray("tray", { role: "group", "aria-label": "Board", tabindex: -1 });
    this.undoButton = button("Undo", () => this.undo());
    this.watchButton = button("", () => (this.isWatching ? this.#update() : this.#watch()));
    this.originalButton = button("Original board", () => this.#returnToOriginal());
    const restart = button("Restart", () => this.#begin(this.shuffle));
    table.lay({
      board: this.tray,
      controls: [
        buttonRow(
          this.undoButton,
          restart,
          button("Shuffle", () => this.#reshuffle()),
        ),
        buttonRow(this.watchButton, this.originalButton),
        element("div", {}, element("h2", {}, "Goal"), this.#goal()),
      ],
      rules: "Slide the tiles until they match the goal. A tile pushes all between it and the gap.",
      keys: "Arrows slide a tile that way. Backspace or Ctrl+Z undoes.",
    });
    this.resume();
    this.#save(); // An older page ticked the puzzle for a solved shuffle.
  }

  resume() {
    const { earlier, ...present } = this.table.saved;
    this.earlier = Array.isArray(earlier) ? earlier.map((each) => this.#checked(each)) : [];
    this.#takeUp(this.#checked(present));
    this.#refresh();
  }

  focus() {
    this.tray.focus({ preventScroll: true });
  }

  get start() {
    return this.shuffle?.start ?? this.game.start;
  }

  onKey({ key }) {
    if (key === "Backspace") this.undo();
    else if (key in ARROWS) this.#push(OPPOSITE[key["Arrow".length]]);
    else return false;
    return true;
  }

  undo() {
    if (this.isWatching) return this.#update();
    if (this.pushes.length) this.pushes.pop();
    else if (this.earlier.length) this.#takeUp(this.earlier.pop());
    this.#update();
  }

  #checked(saved) {
    const { shuffle, pushes } = saved ?? {};
    const isKept = Array.isArray(pushes) && (shuffle === null || this.#isSound(shuffle));
    return isKept ? { shuffle, pushes: pushes.map(String) } : { shuffle: null, pushes: [] };
  }

  #isSound(shuffle) {
    const { start, plan } = shuffle ?? {};
    const isBoard = Array.isArray(start) && start.length === this.game.start.length;
    return isBoard && new SlidingState(this.game, start, String(plan)).isSolved;
  }

  #tray(classes, attributes) {
    const { width, height, start, torus } = this.game;
    const figures = String(Math.max(...start)).length;
    const tray = element("div", { class: classes + (torus ? " torus" : ""), ...attributes });
    return withVariables(tray, { width, height, type: Math.min(0.42, 1.1 / figures) });
  }

  #goal() {
    const { target } = this.game;
    const shown = (tile) => (tile === ANY_TILE ? "?" : tile || "gap");
    const label = `Goal: ${target.map(shown).join(" ")}`;
    const tray = this.#tray("tray goal", { role: "img", "aria-label": label });
    target.forEach((tile, cell) => {
      if (tile) tray.append(this.#placed(element("div", { class: "tile" }, shown(tile)), cell));
    });
    return tray;
  }

  #placed(tile, cell) {
    const { width } = this.game;
    return withVariables(tile, { row: Math.floor(cell / width), column: cell % width });
  }

  #begin(shuffle) {
    if (this.pushes.length || shuffle !== this.shuffle) {
      this.earlier.push({ shuffle: this.shuffle, pushes: this.pushes });
      // The latest game on the puzzle's own board outlasts any number of shuffles.
      const own = this.earlier.findLast((each) => !each.shuffle);
      const oldest = this.earlier.length - MOST_PUT_ASIDE;
      this.earlier = this.earlier.filter((each, index) => index >= oldest || each === own);
    }
    this.#takeUp({ shuffle, pushes: [] });
    this.#update();
  }

  // Goes back to the puzzle's own board as the player left it.
  #returnToOriginal() {
    const pushes = [...this.#ownPushes];
    this.#begin(null);
    this.pushes = pushes;
    this.#update();
  }

  get #ownPushes() {
    return [...this.earlier, this].findLast(({ shuffle }) => !shuffle)?.pushes ?? [];
  }

  #takeUp({ shuffle, pushes }) {
    Object.assign(this, { shuffle, pushes });
    this.tiles = this.start.map(
      (tile, origin) => tile && button(tile, () => this.#pushTile(origin), { class: "tile" }),
    );
    this.tray.replaceChildren(...this.tiles.filter(Boolean));
  }

  #reshuffle() {
    const shuffle = shuffled(this.game);
    if (shuffle) this.#begin(shuffle);
    else this.#update("No shuffle was found that can be solved under these rules.");
  }

  #pushTile(origin) {
    const run = this.state.runTo(this.state.origins.indexOf(origin));
    if (run || this.isWatching) this.#push(run);
    else this.#update("That tile has no free run to the gap.");
  }

  #push(run) {
    if (this.isWatching) return this.#update();
    const before = this.state.letters.length;
    const refusals = [...run].map((letter) => this.state.tryStep(letter));
    if (!refusals[0]) this.pushes.push(this.state.letters.slice(before));
    this.#update(this.state.isAtGoal ? null : refusals[0]);
  }

  #update(refusal) {
    this.#save();
    this.#refresh(refusal);
  }

  // Only the puzzle's own board earns the tick.
  #save() {
    const { game, shuffle, pushes, earlier } = this;
    const own = new SlidingState(game, game.start, this.#ownPushes.join(""));
    this.table.save({ shuffle, pushes, earlier }, own.isSolved);
  }

  #refresh(refusal) {
    this.table.stopReplay();
    this.isWatching = false;
    this.state = new SlidingState(this.game, this.start, this.pushes.join(""));
    this.#show(this.state);
    this.table.say(...(refusal ? [refusal, "fault"] : this.#status()));
  }

  #status() {
    const { state, game } = this;
    const { solution, proved, cost } = this.shuffle ? {} : game.answer;
    if (state.isSolved) {
      const best = state.cost === Number(cost) ? "None do better." : `The best takes ${cost}.`;
      return [`Solved in ${this.#tally(state)}! ${proved ? best : ""}`, "solved"];
    }
    const opening = state.isAtGoal ? "The tiles are home, but this" : "This";
    if (state.brokenRule) return [`${opening} breaks ${state.brokenRule}.`, "fault"];
    const limit = game.maxMoves === null ? "" : ` The limit is ${game.maxMoves}.`;
    const caveat = proved && !solution ? " This board cannot be solved; try a shuffle." : "";
    return [`${this.#tally(state)}.${limit}${caveat}`];
  }

  #tally({ length, cost }) {
    return counted(length, "move") + (cost === length ? "" : `, costing ${cost}`);
  }

  #watch() {
    const { solution, proved } = this.game.answer;
    const plan = this.shuffle?.plan ?? solution?.moves;
    if (plan === undefined) {
      return this.table.say(
        proved ? "This board has no solution." : "No solution was found in time.",
      );
    }
    let claim = proved ? "A best solution" : "A solution, not proved the best";
    if (this.shuffle) claim = "The shuffle played backwards, which may be far from the best way";
    const shown = new SlidingState(this.game, this.start);
    this.isWatching = true;
    this.table.say(`${claim}: ${this.#tally(new SlidingState(this.game, this.start, plan))}.`);
    this.table.replay(plan.length, (step) => {
      if (step) shown.tryStep(plan[step - 1]);
      this.#show(shown);
    });
  }

  #show({ board, origins }) {
    const { width, target, fixed } = this.game;
    board.forEach((tile, cell) => {
      if (!tile) return;
      const node = this.#placed(this.tiles[origins[cell]], cell);
      const place = `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;
      node.setAttribute("aria-label", `Tile ${tile}, ${place}`);
      node.classList.toggle("home", tile === target[cell]);
      node.classList.toggle("fixed", fixed.includes(tile));
    });
    this.undoButton.disabled = !this.pushes.length && !this.earlier.length;
    this.originalButton.hidden = !this.shuffle;
    this.watchButton.textContent = this.isWatching ? "Back to my game" : "Watch the solution";
  }
}

KINDS.sliding = SlidingGame;
