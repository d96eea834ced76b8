// Times the true candidates of the Interactive Sudoku Solver, whose checkout is given, on
// the Kenzan puzzles that come on standard input. Prints each one's candidates and its least time
// in several passes, or null if it passed the limit in seconds.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";

globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const [checkout, limit, passes] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(`${checkout}/js/${path}`));
const { SimpleSolver } = await load("sandbox/simple_solver.js");
const { SudokuConstraint: C } = await load("sudoku_constraint.js");
const { CellGeometry } = await load("cell_geometry.js");

function constraints({ rows, regions, rules }) {
  const size = rows.length;
  const shape = `${size}x${size}`;
  const geometry = CellGeometry.fromShapeSpec(shape);
  const digits = rows.map((_, i) => i + 1);
  const all = digits.flatMap((r) => digits.map((c) => `r${r}c${c}`));
  const place = (name) => name.match(/\d+/g).map(Number);
  const id = (name) => geometry.makeCellId(...place(name).map((n) => n - 1));
  const ids = (names) => names.map(id);
  const touching = all.flatMap((name) => {
    const [r, c] = place(name);
    return [`r${r}c${c + 1}`, `r${r + 1}c${c}`].filter((n) => all.includes(n)).map((n) => [name, n]);
  });
  const named = (name) => rules.filter((rule) => rule[0] === name).map((rule) => rule[1]);

  const line = (Kind, ...first) => (cells) => new Kind(...first, ...ids(cells));
  const pair = (test) => line(C.Pair, C.Pair.fnToKey(test, size), "");
  const only = (test) => (cells) => cells.map((cell) => new C.Given(id(cell), ...digits.filter(test)));
  const outside = (Kind) => ({ line: name, clue, from_end: fromEnd }) => {
    const cells = digits.map((i) => (name[0] === "r" ? `${name}c${i}` : `r${i}${name}`));
    return Kind.fromCells(clue, ids(fromEnd ? cells.reverse() : cells), geometry);
  };
  const extreme = (isLarger) => (cells) =>
    touching
      .filter(([a, b]) => cells.includes(a) !== cells.includes(b))
      .map(([a, b]) => line(C.GreaterThan)(cells.includes(a) === isLarger ? [a, b] : [b, a]));
  const undotted = (test) => () => {
    if (named("all_white_dots").length && named("all_black_dots").length) return new C.StrictKropki();
    const dots = [...named("white_dot"), ...named("black_dot")];
    const isBare = (cells) => !dots.some((dot) => cells.every((cell) => dot.includes(cell)));
    return touching.filter(isBare).map(pair(test));
  };
  const meanings = {
    all_black_dots: undotted((a, b) => a !== 2 * b && b !== 2 * a),
    all_white_dots: undotted((a, b) => Math.abs(a - b) !== 1),
    all_xv: () => new C.StrictXV(),
    anti_king: () => new C.AntiKing(),
    anti_knight: () => new C.AntiKnight(),
    arrow: line(C.Arrow),
    between: line(C.Between),
    black_dot: line(C.BlackDot),
    cage: ({ cells, sum }) => line(C.Cage, sum ?? 0)(cells),
    clone: ({ cells, copy }) => cells.map((cell, i) => line(C.SameValues, 2)([cell, copy[i]])),
    column_indexer: line(C.Indexing, "C"),
    diagonals: () => [new C.Diagonal(1), new C.Diagonal(-1)],
    disjoint_groups: () => new C.DisjointSets(),
    distinct: line(C.AllDifferent),
    entropic: line(C.Entropic),
    even: only((digit) => digit % 2 === 0),
    little_killer: ({ cells, sum }) => line(C.Sum, sum)(cells),
    maximum: extreme(true),
    minimum: extreme(false),
    odd: only((digit) => digit % 2 === 1),
    palindrome: line(C.Palindrome),
    quadruple: ({ cells, digits: held }) => new C.Quad(id(cells[0]), ...held),
    region_sum: line(C.RegionSumLine),
    renban: line(C.Renban),
    require: (pillArrow) => line(C.PillArrow, 2)(pillArrow.match(/r\dc\d/g)),
    sandwich: outside(C.Sandwich),
    skyscraper: outside(C.Skyscraper),
    slow_thermo: pair((a, b) => a <= b),
    thermo: line(C.Thermo),
    v_pair: line(C.V),
    whisper: line(C.Whisper, Math.ceil(size / 2)),
    white_dot: line(C.WhiteDot),
    x_pair: line(C.X),
    x_sum: outside(C.XSum),
    zipper: line(C.Zipper),
  };
  const pieces = [...new Set(regions ?? "")].map((letter) =>
    line(C.Jigsaw, geometry.name)(all.filter((_, i) => regions[i] === letter)),
  );
  return [
    new C.Shape(shape),
    ...(regions ? [new C.NoBoxes(), ...pieces] : []),
    ...rows.flat().flatMap((given, i) => (given ? new C.Given(id(all[i]), given) : [])),
    ...rules.flatMap(([name, value]) => meanings[name](value)),
  ];
}

function timed(puzzle) {
  const stated = constraints(puzzle);
  let seconds, found;
  const work = () => {
    const started = process.cpuUsage();
    found = new SimpleSolver().trueCandidates(stated);
    const { user, system } = process.cpuUsage(started);
    seconds = (user + system) / 1e6;
  };
  try {
    runInNewContext("work()", { work }, { timeout: 1000 * limit });
  } catch (error) {
    if (error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return null;
    throw error;
  }
  const grid = puzzle.rows.map((row, r) => row.map((_, c) => found?.valuesAt(r + 1, c + 1) ?? []));
  return { grid, seconds };
}

// The first pass lets the JIT compile, as Kenzan's compiling is off the clock too.
const puzzles = JSON.parse(readFileSync(0, "utf8"));
let best = puzzles.map(timed);
for (let pass = 1; pass < passes; pass++) {
  best = best.map((old, i) => {
    const again = old && timed(puzzles[i]);
    return again && again.seconds < old.seconds ? again : old;
  });
}
console.log(JSON.stringify(best));
