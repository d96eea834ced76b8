// Finds the rules that no way of filling the blanks could keep. Each rule is judged alone.

const MOST_BLANKS = 12;
const MOST_EFFORT = 150_000; // tree nodes that the searches for one rule may visit

const nodesIn = (tree) =>
  Array.isArray(tree) ? tree.reduce((n, part) => n + nodesIn(part), 0) : 1;

class Check {
  #last = { key: null };

  constructor({ label, parts }) {
    this.label = label;
    this.parts = parts.map((tree) => ({ tree, places: variablesOf(tree), nodes: nodesIn(tree) }));
    this.places = [...new Set(this.parts.flatMap(({ places }) => places))];
  }

  // For each piece of the rule that is broken, the filled places that are to blame.
  culprits(spans) {
    const key = String(this.places.map((place) => spans[place]));
    if (key !== this.#last.key) this.#last = { key, found: this.#search([...spans]) };
    return this.#last.found;
  }

  #search(spans) {
    const filled = (parts) => placesOf(parts).filter((place) => isExact(spans[place]));
    const broken = this.parts.filter(({ tree }) => isBroken(tree, spans));
    if (broken.length) return broken.map((part) => repeated(part, spans) ?? filled([part]));
    const budget = { left: MOST_EFFORT };
    const isStuck = (parts) => filled(parts).length && !mayBeFilled(parts, spans, budget);
    const alone = this.parts.map((part) => [part]).filter(isStuck);
    return (alone.length ? alone : linkedByBlanks(this.parts, spans).filter(isStuck)).map(filled);
  }
}

const placesOf = (parts) => [...new Set(parts.flatMap(({ places }) => places))];

// Of digits that must differ, only those that repeat are to blame.
function repeated({ tree, places }, spans) {
  if (tree[0] !== "distinct") return null;
  const filled = places.filter((place) => isExact(spans[place]));
  const repeats = filled.filter((a) => filled.some((b) => a !== b && spans[a][0] === spans[b][0]));
  return repeats.length ? repeats : null;
}

// The groups of several parts that share blanks, as the two halves of a thermometer 5 _ 3 do.
function linkedByBlanks(parts, spans) {
  const blanks = parts.map(({ places }) => places.filter((place) => !isExact(spans[place])));
  const leader = leaders(
    spans.length,
    blanks.flatMap((own) => own.map((each) => [own[0], each])),
  );
  const groups = spans.map(() => []);
  blanks.forEach(([first], at) => first !== undefined && groups[leader[first]].push(parts[at]));
  return groups.filter((group) => group.length > 1);
}

// False only if a search of every filling of the blanks finds none that keeps all the parts.
function mayBeFilled(parts, spans, budget) {
  const blanks = placesOf(parts).filter((place) => !isExact(spans[place]));
  if (blanks.length > MOST_BLANKS) return true;
  const reading = blanks.map((blank) => parts.filter(({ places }) => places.includes(blank)));
  const isKept = ({ tree, nodes }) => ((budget.left -= nodes), !isBroken(tree, spans));
  const fill = (depth) => {
    if (depth === blanks.length) return true;
    const span = spans[blanks[depth]];
    let isFilled = false;
    for (let value = span[0]; value <= span[1] && !isFilled; value++) {
      spans[blanks[depth]] = [value, value];
      isFilled = budget.left < 0 || (reading[depth].every(isKept) && fill(depth + 1));
    }
    spans[blanks[depth]] = span;
    return isFilled;
  };
  return fill(0);
}

// The sudoku's names in the rule language, from each place's value.
function sudokuNames({ size, houses, layers }, values) {
  const rowsOf = (layer) =>
    range(size).map((row) => values.slice((layer * size + row) * size).slice(0, size));
  const grid = rowsOf(0);
  const counted = (items, number) => (insist(asNumber(number) > 0n), itemAt(items, number - 1n));
  const group = (at) =>
    houses.slice(at * size, (at + 1) * size).map(([, cells]) => cells.map((cell) => values[cell]));
  const house = (at) => whenSettled((_, number) => counted(group(at), number));
  const pairs = (_, down, right) =>
    grid
      .flatMap((row, r) =>
        row.map((digit, c) => [digit, grid[r + Number(down)]?.[c + Number(right)]]),
      )
      .filter(([, other]) => other !== undefined);
  return new Map([
    ...range(size * size).map((cell) => [cellName(cell, size), values[cell]]),
    ...["row", "col", "box"].map((name, at) => [name, house(at)]),
    ["size", BigInt(size)],
    ["cell", whenSettled((_, r, c) => counted(counted(grid, r), c))],
    ["pairs", whenSettled(pairs)],
    ...layers.map(({ name }, at) => [at ? name : "grid", rowsOf(at)]),
  ]);
}
