// Has the Interactive Sudoku Solver, whose checkout is the first argument, look for two solutions
// of each text on standard input, for as many seconds as the second argument says. Prints the
// number that it found and its CPU seconds for each, or null where the time ran out.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";

globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const [checkout, seconds] = process.argv.slice(2);
const { SimpleSolver } = await import(pathToFileURL(`${checkout}/js/sandbox/simple_solver.js`));

function settled(text) {
  const started = process.cpuUsage();
  const count = () => [...new SimpleSolver().solutions(text, 2)].length;
  try {
    const found = runInNewContext("count()", { count }, { timeout: 1000 * seconds });
    const { user, system } = process.cpuUsage(started);
    return [found, (user + system) / 1e6];
  } catch (error) {
    if (error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return null;
    throw error;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(settled)));
