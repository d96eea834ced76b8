// Evaluates the expression trees of conditions.py, with the meaning that Python gives them.
// Each variable and each result is a span: the least and the greatest BigInt that it can be.

const exactly = (value) => [BigInt(value), BigInt(value)];
const isExact = ([low, high]) => low === high;
const least = (items) => items.reduce((a, b) => (a < b ? a : b));
const greatest = (items) => items.reduce((a, b) => (a > b ? a : b));
const spanning = (items) => [least(items), greatest(items)];
const condition = (isSure, isPossible) => [BigInt(isSure), BigInt(isPossible)];
const isZero = ([low, high]) => low === 0n && high === 0n;
const holdsZero = ([low, high]) => low <= 0n && high >= 0n;
const magnitude = ([low, high]) => greatest([-low, high]);
const atCorners = (a, b, operation) => spanning(a.flatMap((x) => b.map((y) => operation(x, y))));

function floorDivided(dividend, divisor) {
  const isInexact = dividend % divisor !== 0n;
  return dividend / divisor - BigInt(isInexact && dividend < 0n !== divisor < 0n);
}

// Like Python, these throw a RangeError where there is no value.
const OPERATORS = {
  "==": (a) => condition(isZero(a), holdsZero(a)),
  "!=": (a) => condition(!holdsZero(a), !isZero(a)),
  "<=": ([low, high]) => condition(high <= 0n, low <= 0n),
  "*": (a, b) => atCorners(a, b, (x, y) => x * y),
  "//": (a, b) =>
    holdsZero(b) && !isZero(b) ? [-magnitude(a), magnitude(a)] : atCorners(a, b, floorDivided),
  "%": (a, b) =>
    isExact(a) && isExact(b)
      ? exactly(a[0] - b[0] * floorDivided(a[0], b[0]))
      : spanning([0n, ...b]),
  abs: (a) => [greatest([0n, a[0], -a[1]]), magnitude(a)],
  max: (...items) => [0, 1].map((end) => greatest(items.map((item) => item[end]))),
  element([low, high], ...items) {
    const possible = items.filter((_, index) => low <= index && index <= high);
    if (!possible.length) throw new RangeError("no such item");
    return spanning(possible.flat());
  },
  distinct(...items) {
    const known = items.filter(isExact).map(([value]) => value);
    const differ = new Set(known).size === known.length;
    return condition(differ && known.length === items.length, differ);
  },
};

function evaluate(tree, spans) {
  if (!Array.isArray(tree)) return exactly(tree);
  if (tree[0] === "var") return spans[tree[1]];
  const [operator, ...rest] = tree;
  const of = (part) => evaluate(part, spans);
  switch (operator) {
    case "sum": {
      const [constant, weights, ...terms] = rest;
      let [low, high] = exactly(constant);
      terms.map(of).forEach((term, index) => {
        const weight = BigInt(weights[index]);
        low += weight * term[weight < 0n ? 1 : 0];
        high += weight * term[weight < 0n ? 0 : 1];
      });
      return [low, high];
    }
    case "if": {
      const test = of(rest[0]);
      if (isZero(test) || !holdsZero(test)) return of(rest[isZero(test) ? 2 : 1]);
      return spanning([...of(rest[1]), ...of(rest[2])]);
    }
    case "and":
    case "or": {
      const decisive = operator === "or";
      let isOpen = false;
      for (const part of rest) {
        const span = of(part);
        if (holdsZero(span) && !isZero(span)) isOpen = true;
        else if (isZero(span) !== decisive) return exactly(decisive);
      }
      return isOpen ? [0n, 1n] : exactly(!decisive);
    }
    default:
      return OPERATORS[operator](...rest.map(of));
  }
}

function variablesOf(tree) {
  if (!Array.isArray(tree)) return [];
  if (tree[0] === "var") return [tree[1]];
  return [...new Set(tree.slice(tree[0] === "sum" ? 3 : 1).flatMap(variablesOf))];
}

// Whether the tree is false already, whatever values the variables get in their spans.
function isBroken(tree, spans) {
  try {
    return isZero(evaluate(tree, spans));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return variablesOf(tree).every((variable) => isExact(spans[variable]));
  }
}

// The label of the first condition that these numbers break.
function brokenRule(conditions, values) {
  const spans = values.map(exactly);
  return conditions.find(({ parts }) => parts.some((part) => isBroken(part, spans)))?.label;
}
