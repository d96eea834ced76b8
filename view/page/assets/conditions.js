// Evaluates the expression trees of conditions.py, with the meaning that Python gives them.
// A value is a BigInt, or null while it depends on a variable that has no value yet.

function floorDivided(dividend, divisor) {
  const isInexact = dividend % divisor !== 0n;
  return dividend / divisor - BigInt(isInexact && dividend < 0n !== divisor < 0n);
}

// These need all their arguments. Like Python, they throw a RangeError where there is no value.
const OPERATORS = {
  "==": (a) => a === 0n,
  "!=": (a) => a !== 0n,
  "<=": (a) => a <= 0n,
  "*": (a, b) => a * b,
  "//": floorDivided,
  "%": (a, b) => a - b * floorDivided(a, b),
  abs: (a) => (a < 0n ? -a : a),
  max: (...items) => items.reduce((a, b) => (a > b ? a : b)),
  element(index, ...items) {
    if (index < 0n || index >= items.length) throw new RangeError("no such item");
    return items[index];
  },
};

function evaluate(tree, values) {
  if (!Array.isArray(tree)) return BigInt(tree);
  const [operator, ...rest] = tree;
  const of = (part) => evaluate(part, values);
  switch (operator) {
    case "var":
      return values[rest[0]] === null ? null : BigInt(values[rest[0]]);
    case "sum": {
      const [constant, weights, ...terms] = rest;
      const known = terms.map(of);
      if (known.includes(null)) return null;
      return known.reduce((sum, term, i) => sum + BigInt(weights[i]) * term, BigInt(constant));
    }
    case "if": {
      const condition = of(rest[0]);
      return condition === null ? null : of(rest[condition ? 1 : 2]);
    }
    case "and":
    case "or":
      return firstDecisive(rest, of, operator === "or");
    case "distinct": {
      const known = rest.map(of).filter((value) => value !== null);
      if (new Set(known).size < known.length) return 0n;
      return known.length < rest.length ? null : 1n;
    }
    default: {
      const known = rest.map(of);
      return known.includes(null) ? null : BigInt(OPERATORS[operator](...known));
    }
  }
}

function firstDecisive(parts, of, decisive) {
  let isOpen = false;
  for (const part of parts) {
    const value = of(part);
    if (value === null) isOpen = true;
    else if (Boolean(value) === decisive) return BigInt(decisive);
  }
  return isOpen ? null : BigInt(!decisive);
}

function variablesOf(tree) {
  if (!Array.isArray(tree)) return [];
  if (tree[0] === "var") return [tree[1]];
  return [...new Set(tree.slice(tree[0] === "sum" ? 3 : 1).flatMap(variablesOf))];
}

// Whether the tree is false already, whatever values the other variables get.
function isBroken(tree, values) {
  try {
    return evaluate(tree, values) === 0n;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return variablesOf(tree).every((variable) => values[variable] !== null);
  }
}

// The label of the first condition that the values break.
function brokenRule(conditions, values) {
  return conditions.find(({ parts }) => parts.some((part) => isBroken(part, values)))?.label;
}
