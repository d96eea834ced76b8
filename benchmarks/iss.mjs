// Times the Interactive Sudoku Solver, whose checkout is the argument, on the Kenzan puzzles
// that come on standard input. Prints each one's only solution and the seconds to prove it so.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const { SimpleSolver } = await import(
  pathToFileURL(`${process.argv[2]}/js/sandbox/simple_solver.js`)
);

const cells = (names) => names.join("~").toUpperCase();
const RULES = {
  cage: (cage) => `.Cage~${cage.sum}~${cells(cage.cells)}`,
  renban: (line) => `.Renban~${cells(line)}`,
  thermo: (line) => `.Thermo~${cells(line)}`,
};

function spelt({ grid, rules }) {
  const givens = [...grid].map((digit, cell) =>
    "0.".includes(digit) ? "" : `.~R${Math.floor(cell / 9) + 1}C${(cell % 9) + 1}_${digit}`,
  );
  const clues = rules.flatMap(Object.entries).map(([name, value]) => RULES[name](value));
  return [...givens, ...clues].join("");
}

function timed(text) {
  const started = process.cpuUsage();
  const solution = new SimpleSolver().uniqueSolution(text);
  const { user, system } = process.cpuUsage(started);
  return [String(solution), (user + system) / 1e6];
}

const puzzles = JSON.parse(readFileSync(0, "utf8")).map(spelt);
puzzles.forEach(timed); // lets the JIT compile, as Kenzan's compiling is off the clock too
console.log(JSON.stringify(puzzles.map(timed)));
