// A sudoku in progress. Its first layer is the digits, and each of its variables is one more. A
// *place* is a cell of a layer. For each, `digits` has 0 for a blank and otherwise counts from 1 for
// the layer's lowest value, and `marks` has a bit for each that is pencilled. `learnt` says how
// many of the hints' steps the player has taken in.

const cellName = (cell, size) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;

class SudokuState {
  static #MOST_UNDOS = 100;

  constructor(game, saved) {
    this.game = game;
    this.area = game.size ** 2;
    const houses = game.houses.map(([name, cells]) => ({
      label: `the rule that no digit repeats in ${name}`,
      parts: [["distinct", ...cells.map((cell) => ["var", cell])]],
    }));
    this.checks = [...houses, ...game.conditions].map((rule) => new Check(rule));
    this.resume(saved);
  }

  resume(saved) {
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

  layerOf(place) {
    return this.game.layers[Math.floor(place / this.area)];
  }

  // The number that an entry of `digits` or a bit of `marks` stands for.
  shown(place, digit) {
    return this.layerOf(place).low + digit - 1;
  }

  // Each broken piece of a rule, with the filled places that are to blame.
  clashes() {
    const spans = this.#spans();
    const clashes = this.checks.flatMap((check) =>
      check.culprits(spans).map((places) => ({ label: check.label, places })),
    );
    const label = this.#brokenFormula(spans);
    return label ? [...clashes, { label, places: [] }] : clashes;
  }

  // The digits that would break no part of a rule outright, as bits.
  fitting(cell) {
    const spans = this.#spans();
    const parts = this.checks
      .flatMap((check) => check.parts)
      .filter((p) => p.places.includes(cell));
    let bits = 0;
    for (let digit = 1; digit <= this.layerOf(cell).count; digit++) {
      spans[cell] = exactly(this.shown(cell, digit));
      if (!parts.some(({ tree }) => isBroken(tree, spans))) bits |= 1 << digit;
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

  place(entry, place, digit) {
    entry.digits[place] = digit;
    for (const peer of this.peers(place)) entry.marks[peer] &= ~(1 << digit);
  }

  // The digit 0 rubs out the place's digit, or else its marks. Only the first layer has marks.
  write(place, digit, inPencil) {
    if (this.game.givens[place]) return;
    this.change((entry) => {
      if (!digit && !entry.digits[place]) entry.marks[place] = 0;
      else if (!digit || !inPencil || place >= this.area) this.place(entry, place, digit);
      else if (!entry.digits[place]) entry.marks[place] ^= 1 << digit;
    });
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
  }

  restart() {
    this.change((entry) => Object.assign(entry, this.#fresh()));
  }

  #spans() {
    return this.now.digits.map((digit, place) => {
      const ends = digit ? [digit, digit] : [1, this.layerOf(place).count];
      return ends.map((end) => BigInt(this.shown(place, end)));
    });
  }

  #brokenFormula(spans) {
    const value = (span) => (isExact(span) ? span[0] : UNKNOWN);
    return brokenFormula(this.game, () => sudokuNames(this.game, spans.map(value)));
  }

  #fresh() {
    return { digits: [...this.game.givens], marks: this.game.givens.map(() => 0), learnt: 0 };
  }

  #fits(entry) {
    const { givens } = this.game;
    const isGrid = (list) =>
      Array.isArray(list) && list.length === givens.length && list.every(Number.isInteger);
    const isAllowed = (digit, place) =>
      givens[place] ? digit === givens[place] : digit >= 0 && digit <= this.layerOf(place).count;
    const hasShape = isGrid(entry?.digits) && isGrid(entry.marks) && Number.isInteger(entry.learnt);
    return hasShape && entry.digits.every(isAllowed);
  }
}
