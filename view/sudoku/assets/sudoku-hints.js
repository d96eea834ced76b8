// Picks the next hint from the steps that the grader took. A hint has `text`, and may have
// `reasons` and `targets` (places), `marks` and `struck` (bits by cell) and a way to `apply` it.

const hasBit = (bits, digit) => ((bits >> digit) & 1) === 1;

function nextHint(state) {
  const { solution, count } = state.game;
  const { digits } = state.now;
  if (count === 0) return { text: "This puzzle has no solution." };
  const wrong = digits.findIndex((digit, place) => solution && digit && digit !== solution[place]);
  if (wrong >= 0) {
    const text = `${placeName(state, wrong)} is not ${state.shown(wrong, digits[wrong])}.`;
    return { text, targets: [wrong], apply: (entry) => (entry.digits[wrong] = 0) };
  }
  if (state.clashes().length) return { text: "Put the clashing digits right first." };
  const hint = stepHint(state) ?? (solution && (singleHint(state) ?? revealingHint(state)));
  const why = count === 2 ? "has more than one solution" : "could not be solved in time";
  return hint ?? { text: `There are no more hints: this puzzle ${why}.` };
}

function placeName(state, place) {
  const cell = cellName(place % state.area, state.game.size);
  return place < state.area ? cell : `${state.layerOf(place).name} at ${cell}`;
}

// Each step builds on all before it, so the next is the first that tells the player something.
function stepHint(state) {
  const { steps, solution, givens } = state.game;
  const { digits, learnt } = state.now;
  const mayBe = playersCandidates(state);
  const graders = range(state.area).map(() => 0);
  const placed = [...givens];
  for (const [index, step] of steps.entries()) {
    for (const [cell, bits] of step.changes) graders[cell] = bits;
    const marks = graders.map((bits, cell) => bits & mayBe[cell]);
    const struck = marks.map(() => 0);
    for (const [cell, digit] of step.eliminations) struck[cell] |= marks[cell] & (1 << digit);
    if (step.placements.some(([cell]) => !digits[cell]))
      return toldStep(state, index, marks, struck);
    if (index >= learnt && struck.some(Boolean)) {
      // A player who is ahead of the grader may have an easier way on.
      const isAhead = digits.some((digit, cell) => digit && !placed[cell]);
      const single = isAhead && solution && singleHint(state, marks);
      return single || toldStep(state, index, marks, struck);
    }
    for (const [cell, digit] of step.placements) placed[cell] = digit;
  }
  return null;
}

// What is left to each cell by the player's digits and pencil marks. Marks that lack the cell's
// own digit are only notes, and rule nothing out.
function playersCandidates(state) {
  const { digits, marks } = state.now;
  const { solution, givens } = state.game;
  const left = range(state.area).map((cell) => {
    const isFull = solution ? hasBit(marks[cell], solution[cell]) : marks[cell];
    return digits[cell] ? 0 : isFull ? marks[cell] : -1;
  });
  for (const { tree, places } of state.checks.flatMap(({ parts }) => parts)) {
    const own = saysTheyDiffer(tree) ? places.filter((place) => !givens[place]) : [];
    for (const a of own) for (const b of own) if (digits[a]) left[b] &= ~(1 << digits[a]);
  }
  return left;
}

// Whether the tree is `distinct` of plain cells, or `a - b != 0`.
function saysTheyDiffer(tree) {
  const arePlain = (terms) => terms.every((term) => term[0] === "var");
  if (tree[0] === "distinct") return arePlain(tree.slice(1));
  if (tree[0] !== "!=" || tree[1][0] !== "sum") return false;
  const [, constant, weights, ...terms] = tree[1];
  return !constant && weights.length === 2 && weights[0] === -weights[1] && arePlain(terms);
}

function toldStep(state, index, marks, struck) {
  const { steps } = state.game;
  const { technique, text, cells, placements } = steps[index];
  const targets = range(state.area).filter((cell) => struck[cell]);
  const needsMarks = steps.slice(0, index + 1).some(({ eliminations }) => eliminations.length);
  return {
    text: `${inWords(technique)}: ${text}`,
    reasons: cells,
    targets: [...placements.map(([cell]) => cell), ...targets],
    marks: needsMarks ? marks : undefined,
    struck,
    apply(entry) {
      for (const cell of targets)
        entry.marks[cell] = (entry.marks[cell] || marks[cell]) & ~struck[cell];
      for (const [cell, digit] of placements) state.place(entry, cell, digit);
      entry.learnt = Math.max(entry.learnt, index + 1);
    },
  };
}

// A single in the position as it stands, among these candidates or those that the digits leave.
function singleHint(state, given) {
  const { size, houses, layers } = state.game;
  const { digits } = state.now;
  const marks = given ?? range(state.area).map((cell) => (digits[cell] ? 0 : state.fitting(cell)));
  const told = (cell, digit, reasons, text) => ({
    text,
    reasons,
    marks,
    targets: [cell],
    apply: (entry) => state.place(entry, cell, digit),
  });
  // With digits to spare, a house need not hold any one of them.
  for (const [name, cells] of layers[0].count === size ? houses : []) {
    for (let digit = 1; digit <= size; digit++) {
      const [cell, ...others] = cells.filter((each) => hasBit(marks[each], digit));
      if (cell === undefined || others.length) continue;
      const fact = `${state.shown(cell, digit)} can go only in ${cellName(cell, size)}`;
      return told(cell, digit, cells, `Hidden single: In ${name}, ${fact}.`);
    }
  }
  const cell = marks.findIndex((bits) => bits && !(bits & (bits - 1)));
  if (cell < 0) return null;
  const digit = Math.log2(marks[cell]);
  const fact = `${cellName(cell, size)} can only be ${state.shown(cell, digit)}`;
  return told(cell, digit, [], `Naked single: ${fact}.`);
}

function revealingHint(state) {
  const { solution } = state.game;
  const place = state.now.digits.indexOf(0);
  const fact = `${placeName(state, place)} is ${state.shown(place, solution[place])}`;
  return {
    text: `This page has no reasoning for the next step. In the solution, ${fact}.`,
    targets: [place],
    apply: (entry) => state.place(entry, place, solution[place]),
  };
}
