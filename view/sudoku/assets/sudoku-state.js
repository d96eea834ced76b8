// A sudoku in progress. `digits` has 0 for a blank, `marks` a bit for each pencilled digit, and
// `learnt` says how many of the hints' steps the player has taken in.

class SudokuState {
  static #MOST_UNDOS = 100;

  constructor(game, saved) {
    this.game = game;
    const houses = game.houses.map(([label, cells]) => ({
      label,
      parts: [["distinct", ...cells.map((cell) => ["var", cell])]],
    }));
    this.checks = [...houses, ...game.conditions].flatMap(({ label, parts }) =>
      parts.map((tree) => ({ label, tree, cells: variablesOf(tree) })),
    );
    const history = Array.isArray(saved.history) ? saved.history : [];
    this.history = history.filter((entry) => this.#fits(entry));
    if (!this.history.length) this.history.push(this.#fresh());
  }

  get now() {
    return this.history.at(-1);
  }

  get isSolved() {
    return !this.now.digits.includes(0) && !this.clashes().length;
  }

  // Each broken part of a rule, with the filled cells that are to blame.
  clashes() {
    const values = this.#values();
    const isRepeated = (cell, cells) => cells.some((c) => c !== cell && values[c] === values[cell]);
    return this.checks
      .filter(({ tree }) => isBroken(tree, values))
      .map(({ label, tree, cells }) => {
        const filled = cells.filter((cell) => values[cell]);
        const repeats = tree[0] === "distinct" ? filled.filter((c) => isRepeated(c, filled)) : [];
        return { label, cells: repeats.length ? repeats : filled };
      });
  }

  // The digits that would clash with nothing, as bits.
  candidates(cell) {
    const values = this.#values();
    const checks = this.checks.filter(({ cells }) => cells.includes(cell));
    let bits = 0;
    for (let digit = 1; digit <= this.game.size; digit++) {
      values[cell] = digit;
      if (!checks.some(({ tree }) => isBroken(tree, values))) bits |= 1 << digit;
    }
    return bits;
  }

  peers(cell) {
    return this.game.houses.flatMap(([, cells]) => (cells.includes(cell) ? cells : []));
  }

  // Makes one step that can be undone, by letting `edit` change a copy of the present.
  change(edit) {
    const next = structuredClone(this.now);
    edit(next);
    if (JSON.stringify(next) === JSON.stringify(this.now)) return;
    this.history = [...this.history.slice(-SudokuState.#MOST_UNDOS), next];
  }

  place(entry, cell, digit) {
    entry.digits[cell] = digit;
    for (const peer of this.peers(cell)) entry.marks[peer] &= ~(1 << digit);
  }

  // The digit 0 rubs out the cell's digit, or else its marks.
  write(cell, digit, inPencil) {
    if (this.game.givens[cell]) return;
    this.change((entry) => {
      if (!digit && !entry.digits[cell]) entry.marks[cell] = 0;
      else if (!digit || !inPencil) this.place(entry, cell, digit);
      else if (!entry.digits[cell]) entry.marks[cell] ^= 1 << digit;
    });
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
  }

  restart() {
    this.change((entry) => Object.assign(entry, this.#fresh()));
  }

  #values() {
    return this.now.digits.map((digit) => digit || null);
  }

  #fresh() {
    return { digits: [...this.game.givens], marks: this.game.givens.map(() => 0), learnt: 0 };
  }

  #fits(entry) {
    const { givens, size } = this.game;
    const isGrid = (list) =>
      Array.isArray(list) && list.length === givens.length && list.every(Number.isInteger);
    const isAllowed = (digit, cell) =>
      givens[cell] ? digit === givens[cell] : digit >= 0 && digit <= size;
    const hasShape = isGrid(entry?.digits) && isGrid(entry.marks) && Number.isInteger(entry.learnt);
    return hasShape && entry.digits.every(isAllowed);
  }
}
