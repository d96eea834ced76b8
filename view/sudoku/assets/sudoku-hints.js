// Picks the next hint from the steps that the grader took. A hint has `text`, and may have
// `reasons` and `targets` (cells), `marks` and `struck` (bits by cell) and a way to `apply` it.

const cellName = (cell, size) => `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;

function nextHint(state) {
  const { size, solution, steps, count } = state.game;
  const { digits, learnt } = state.now;
  if (count === 0) return { text: "This puzzle has no solution." };
  const wrong = digits.findIndex((digit, cell) => solution && digit && digit !== solution[cell]);
  if (wrong >= 0) {
    const text = `${cellName(wrong, size)} is not ${digits[wrong]}.`;
    return { text, targets: [wrong], apply: (entry) => (entry.digits[wrong] = 0) };
  }
  if (state.clashes().length) return { text: "Put the clashing digits right first." };

  // Each step builds on all before it, so the next is the first that still has news.
  const isOpen = ([cell]) => !digits[cell];
  const hasNews = ({ placements, eliminations }, index) =>
    placements.some(isOpen) || (index >= learnt && eliminations.some(isOpen));
  const index = steps.findIndex(hasNews);
  if (index >= 0) return stepHint(state, index);
  if (solution) return revealingHint(state);
  const why = count === 2 ? "has more than one solution" : "could not be solved in time";
  return { text: `There are no more hints: this puzzle ${why}.` };
}

function stepHint(state, index) {
  const { steps } = state.game;
  const { technique, text, cells, placements, eliminations } = steps[index];
  const marks = state.now.digits.map((digit, cell) => (digit ? 0 : state.candidates(cell)));
  for (const step of steps.slice(0, index)) {
    for (const [cell, digit] of step.eliminations) marks[cell] &= ~(1 << digit);
  }
  const struck = marks.map(() => 0);
  for (const [cell, digit] of eliminations) struck[cell] |= 1 << digit;
  return {
    text: `${inWords(technique)}: ${text}`,
    reasons: cells,
    targets: [...placements, ...eliminations].map(([cell]) => cell),
    marks: eliminations.length || steps.slice(0, index).some(hasEliminations) ? marks : undefined,
    struck,
    apply(entry) {
      for (const [cell] of eliminations) entry.marks[cell] = marks[cell] & ~struck[cell];
      for (const [cell, digit] of placements) state.place(entry, cell, digit);
      entry.learnt = index + 1;
    },
  };
}

const hasEliminations = (step) => step.eliminations.length > 0;

function revealingHint(state) {
  const { size, solution } = state.game;
  const cell = state.now.digits.indexOf(0);
  const fact = `${cellName(cell, size)} is ${solution[cell]}`;
  return {
    text: `This page has no reasoning for the next step. In the solution, ${fact}.`,
    targets: [cell],
    apply: (entry) => state.place(entry, cell, solution[cell]),
  };
}
