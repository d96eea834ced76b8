// A sliding board, and the steps of the blank that led to it from `start`. The blank is tile 0.

const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

const ANY_TILE = -1; // in a goal

class SlidingState {
  letters = "";
  length = 0;
  cost = 0;
  tiles = []; // the one that each step moved

  // Takes the letters for as long as the rules allow.
  constructor(game, start, letters = "") {
    this.game = game;
    this.start = start;
    this.board = [...start];
    this.blank = start.indexOf(0);
    this.origins = range(start.length); // the cell where each cell's tile began
    for (const letter of letters) if (this.tryStep(letter)) break;
  }

  get isAtGoal() {
    return this.board.every((tile, cell) => [tile, ANY_TILE].includes(this.game.target[cell]));
  }

  // Short of the goal, only a rule that no further moves can mend.
  get brokenRule() {
    const { conditions, watched } = this.game;
    const values = [this.length, ...watched.map((tile) => this.#moved(tile))];
    const broken = this.isAtGoal ? brokenRule(conditions, values) : undefined;
    return broken ?? brokenFormula(this.game, () => this.#names());
  }

  get isSolved() {
    return this.isAtGoal && !this.brokenRule;
  }

  beside(cell, letter) {
    const { width, height, torus } = this.game;
    let row = Math.floor(cell / width) + STEPS[letter][0];
    let column = (cell % width) + STEPS[letter][1];
    if (torus) [row, column] = [(row + height) % height, (column + width) % width];
    const isInside = row >= 0 && row < height && column >= 0 && column < width;
    return isInside && row * width + column !== cell ? row * width + column : null;
  }

  canSlide(cell) {
    return cell !== null && !this.game.fixed.includes(this.board[cell]);
  }

  // The shortest straight run of the blank that pushes the tile in this cell, or "".
  runTo(cell) {
    const runs = Object.keys(STEPS).map((letter) => {
      let [at, run] = [this.beside(this.blank, letter), letter];
      while (at !== cell && at !== this.blank && this.canSlide(at)) {
        [at, run] = [this.beside(at, letter), run + letter];
      }
      return at === cell && this.canSlide(at) ? run : "";
    });
    return runs.filter(Boolean).sort((a, b) => a.length - b.length)[0] ?? "";
  }

  // Takes the step, or says why it cannot be taken.
  tryStep(letter) {
    const { multiTile, maxMoves, weights } = this.game;
    if (this.isAtGoal) return "The goal is reached. Undo or shuffle to go on.";
    const cell = letter in STEPS ? this.beside(this.blank, letter) : null;
    if (cell === null) return "No tile can move that way.";
    const tile = this.board[cell];
    if (!this.canSlide(cell)) return `Tile ${tile} is fixed.`;
    const isNewMove = !multiTile || letter !== this.letters.at(-1);
    if (isNewMove && this.length === maxMoves) return `All ${counted(maxMoves, "move")} are used.`;
    this.swapBlankWith(cell);
    this.letters += letter;
    this.length += isNewMove;
    this.cost += isNewMove * (weights[tile] ?? 1);
    this.tiles.push(tile);
    return null;
  }

  swapBlankWith(cell) {
    for (const list of [this.board, this.origins]) {
      [list[cell], list[this.blank]] = [list[this.blank], list[cell]];
    }
    this.blank = cell;
  }

  #moved(tile) {
    return this.tiles.filter((each) => each === tile).length;
  }

  // The names of the rule language.
  #names() {
    const { width, height, readsBoards } = this.game;
    const listed = (items) => growingIf(!this.isAtGoal, items);
    const total = (number) => (this.isAtGoal ? BigInt(number) : UNKNOWN);
    const replay = new SlidingState(this.game, this.start);
    const rowsAfter = (letter) => {
      if (letter) replay.tryStep(letter);
      return range(height).map((row) =>
        replay.board.slice(row * width, (row + 1) * width).map(BigInt),
      );
    };
    return new Map([
      ["moves", listed([...this.letters])],
      ["tiles", listed(this.tiles.map(BigInt))],
      ["boards", readsBoards && listed(["", ...this.letters].map(rowsAfter))],
      ["length", total(this.length)],
      ["moved", whenSettled((_, tile) => total(this.#moved(Number(tile))))],
    ]);
  }
}

const randomBelow = (limit) => Math.floor(Math.random() * limit);

// A board and a plan that solves it, or null. The board is made by walking away from the goal, and
// is kept only if the way back keeps every rule, so no argument from parity is needed.
function shuffled(game) {
  const thorough = Math.min(12 * game.start.length, 4000);
  const most = Math.min(thorough, game.maxMoves ?? thorough);
  for (let tries = 0; tries * most < 100_000 && tries < 2000; tries++) {
    const steps = tries < 10 ? most - randomBelow(2) : 1 + randomBelow(most);
    const { start, plan } = walkedFromGoal(game, steps);
    const back = new SlidingState(game, start, plan);
    if (back.length && back.isSolved) return { start, plan: back.letters };
  }
  return null;
}

// The goal, with the spare tiles wherever it leaves a choice. A fixed tile stays where it is.
function filledGoal({ start, target, fixed }) {
  const goal = target.map((tile, cell) =>
    tile === ANY_TILE && fixed.includes(start[cell]) && !target.includes(start[cell])
      ? start[cell]
      : tile,
  );
  const spare = [...start];
  for (const tile of goal) if (tile !== ANY_TILE) spare.splice(spare.indexOf(tile), 1);
  return goal.map((tile) => (tile === ANY_TILE ? spare.shift() : tile));
}

function walkedFromGoal(game, steps) {
  const state = new SlidingState(game, filledGoal(game));
  let plan = "";
  for (let step = 0; step < steps; step++) {
    const isOpen = (letter) => state.canSlide(state.beside(state.blank, letter));
    const open = Object.keys(STEPS).filter(isOpen);
    const onward = open.length > 1 ? open.filter((letter) => letter !== plan[0]) : open;
    if (!onward.length) break;
    const letter = onward[randomBelow(onward.length)];
    state.swapBlankWith(state.beside(state.blank, letter));
    plan = OPPOSITE[letter] + plan;
  }
  return { start: state.board, plan };
}
