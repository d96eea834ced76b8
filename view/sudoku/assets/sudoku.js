// The sudoku's board and controls.

class SudokuGame {
  inPencil = false;
  hint = null;

  constructor(game, table) {
    Object.assign(this, { game, table, state: new SudokuState(game, table.saved) });
    this.selected = Math.max(0, this.state.now.digits.indexOf(0));
    table.lay({
      board: this.#board(),
      controls: this.#controls(),
      rules: `Put 1 to ${game.size} once in each row, column and outlined region.`,
      keys:
        `Arrows move. Digits write${game.size > 9 ? ", with A for 10 and so on" : ""}; with ` +
        "Shift they pencil. Space switches the pencil. Delete erases, Ctrl+Z undoes, ? hints.",
    });
    this.#show();
  }

  onKey(event) {
    const { size } = this.game;
    const symbol = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? event.key;
    const digit = symbol.length === 1 ? parseInt(symbol, 36) : NaN;
    if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      const row = (Math.floor(this.selected / size) + down + size) % size;
      this.#select(row * size + ((this.selected + right + size) % size));
    } else if (event.key === "?") this.#hintOrApply();
    else if (digit <= size) this.#write(digit, this.inPencil !== event.shiftKey);
    else if (["Backspace", "Delete"].includes(event.key)) this.#write(0);
    else if (event.key === " " && !event.target.matches("button")) this.#switchPencil();
    else return false;
    return true;
  }

  undo() {
    this.#act(() => this.state.undo());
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
    return withVariables(board, { size, margin, across: Math.ceil(Math.sqrt(size)) });
  }

  #controls() {
    this.digitButtons = range(this.game.size).map((index) =>
      button(index + 1, () => this.#write(index + 1, this.inPencil)),
    );
    const erase = button("Erase", () => this.#write(0));
    const restart = button("Restart", () => this.#act(() => this.state.restart()));
    this.pencilButton = button("Pencil", () => this.#switchPencil());
    this.hintButton = button("Hint", () => this.#hintOrApply());
    this.undoButton = button("Undo", () => this.undo());
    return [
      element("div", { class: "digits" }, ...this.digitButtons, erase),
      buttonRow(this.pencilButton, this.undoButton, this.hintButton, restart),
    ];
  }

  #select(cell) {
    this.selected = cell;
    this.#show();
    this.cells[cell].focus();
  }

  #write(digit, inPencil) {
    this.#act(() => this.state.write(this.selected, digit, inPencil));
  }

  #switchPencil() {
    this.inPencil = !this.inPencil;
    this.#show();
  }

  #hintOrApply() {
    if (this.hint?.apply) return this.#act(() => this.state.change(this.hint.apply));
    if (!this.state.isSolved) this.hint = nextHint(this.state);
    this.#show();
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
    const { digits } = state.now;
    const clashes = state.clashes();
    const clashing = new Set(clashes.flatMap(({ cells }) => cells));
    const seen = new Set(state.peers(this.selected));
    for (const cell of this.cells.keys()) this.#showCell(cell, clashing.has(cell), seen.has(cell));
    this.digitButtons.forEach((node, index) => {
      const uses = digits.filter((digit) => digit === index + 1).length;
      node.classList.toggle("spent", uses >= this.game.size);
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
    const blanks = this.state.now.digits.filter((digit) => !digit).length;
    const caveat = { 0: " This puzzle has no solution.", 2: " There is more than one solution." };
    return [`${counted(blanks, "cell")} to fill.${caveat[this.game.count] ?? ""}`];
  }

  #showCell(cell, clash, seen) {
    const { hint, game, selected } = this;
    const { digits, marks } = this.state.now;
    const [node, digit, given] = [this.cells[cell], digits[cell], game.givens[cell] > 0];
    const bits = digit ? 0 : (hint?.marks ?? marks)[cell];
    const pencilled = range(game.size + 1).filter((mark) => (bits >> mark) & 1);
    const looks = {
      cell: true,
      given,
      clash,
      seen: seen && !hint,
      alike: !hint && digit && digit === digits[selected],
      reason: hint?.reasons?.includes(cell),
      target: hint?.targets?.includes(cell),
    };
    const words = [cellName(cell, game.size), digit || "empty", given && "given", clash && "clash"];
    if (bits) words.push(`pencilled ${pencilled.join(" ")}`);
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
    node.replaceChildren(bits ? this.#marks(pencilled, hint?.struck?.[cell]) : digit || "");
  }

  #marks(pencilled, struck = 0) {
    const slots = range(this.game.size).map((index) => {
      const mark = index + 1;
      return element((struck >> mark) & 1 ? "s" : "span", {}, pencilled.includes(mark) ? mark : "");
    });
    return element("div", { class: "marks" }, ...slots);
  }
}

KINDS.sudoku = SudokuGame;
