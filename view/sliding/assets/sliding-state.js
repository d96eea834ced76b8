// A sliding board, and the steps of the blank that led to it from `start`. The blank is tile 0.

const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

class SlidingState {
  letters = "";
  length = 0;
  cost = 0;
  moved = new Map();

  // Takes the letters for as long as the rules allow.
  constructor(game, start, letters = "") {
    this.game = game;
    this.board = [...start];
    this.blank = start.indexOf(0);
    this.origins = range(start.length); // the cell where each cell's tile began
    for (const letter of letters) if (this.tryStep(letter)) break;
  }

  get isAtGoal() {
    return this.board.every((tile, cell) => tile === this.game.target[cell]);
  }

  get brokenRule() {
    const counts = this.game.watched.map((tile) => this.moved.get(tile) ?? 0);
    return brokenRule(this.game.conditions, [this.length, ...counts]);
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
    this.moved.set(tile, (this.moved.get(tile) ?? 0) + 1);
    return null;
  }

  swapBlankWith(cell) {
    for (const list of [this.board, this.origins]) {
      [list[cell], list[this.blank]] = [list[this.blank], list[cell]];
    }
    this.blank = cell;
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

function walkedFromGoal(game, steps) {
  const state = new SlidingState(game, game.target);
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
