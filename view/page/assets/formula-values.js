// The values of the rule language, with the meaning that Python gives them: a number is a BigInt,
// a list an array, None null, and a mapping a Map from each key's `keyOf` to its key and item.
// A game in progress adds values that are not known yet.

// `truth` is what is known of it as a condition.
class Unknown {
  constructor(truth = null) {
    this.truth = truth;
  }
}

const UNKNOWN = new Unknown();
// Ends a list that may still grow, as a path's lists do.
const MORE = new Unknown();

// Where Python would raise, which breaks the rule.
class NoValue extends Error {}

function insist(condition) {
  if (!condition) throw new NoValue();
}

const isUnknown = (value) => value instanceof Unknown;
const isNumber = (value) => typeof value === "bigint";
const isText = (value) => typeof value === "string";
const isGrowing = (value) => Array.isArray(value) && value.at(-1) === MORE;
const asNumber = (value) => (insist(isNumber(value)), value);

function isSettled(value) {
  if (value instanceof Map) return [...value.values()].every(isSettled);
  return Array.isArray(value) ? value.every(isSettled) : !isUnknown(value);
}

// True, false, or null if it is not known.
function truthOf(value) {
  if (isUnknown(value)) return value.truth;
  if (Array.isArray(value)) return value[0] === MORE ? null : value.length > 0;
  return value instanceof Map ? value.size > 0 : Boolean(value);
}

function itemsOf(value) {
  if (isUnknown(value)) return [MORE];
  if (value instanceof Map) return [...value.values()].map(([key]) => key);
  insist(Array.isArray(value) || isText(value));
  return isText(value) ? [...value] : value;
}

// Some of the items of a text are a text again.
const like = (whole, items) => (isText(whole) ? items.join("") : items);

// Equal values have equal keys.
function keyOf(value) {
  if (Array.isArray(value)) return `[${value.map(keyOf)}]`;
  if (value instanceof Map) return `{${[...value.values()].map(keyOf).sort()}}`;
  return isText(value) ? JSON.stringify(value) : String(value);
}

const mappingOf = (pairs) => new Map(pairs.map((pair) => [keyOf(pair[0]), pair]));

// Below, at or above 0, as `a` comes before, with or after `b`.
function ordering(a, b) {
  if (isNumber(a) && isNumber(b)) return Number(a - b);
  if (isText(a) && isText(b)) {
    return ordering(...[a, b].map((text) => [...text].map((each) => BigInt(each.codePointAt(0)))));
  }
  insist(Array.isArray(a) && Array.isArray(b));
  const at = a.findIndex((item, index) => index < b.length && keyOf(item) !== keyOf(b[index]));
  return at < 0 ? a.length - b.length : ordering(a[at], b[at]);
}

function contains(items, item) {
  if (isText(items)) return (insist(isText(item)), items.includes(item));
  const key = keyOf(item);
  return itemsOf(items).some((each) => keyOf(each) === key);
}

const COMPARISONS = {
  Eq: (a, b) => keyOf(a) === keyOf(b),
  NotEq: (a, b) => keyOf(a) !== keyOf(b),
  Is: (a, b) => a === b,
  IsNot: (a, b) => a !== b,
  Lt: (a, b) => ordering(a, b) < 0,
  LtE: (a, b) => ordering(a, b) <= 0,
  Gt: (a, b) => ordering(a, b) > 0,
  GtE: (a, b) => ordering(a, b) >= 0,
  In: (a, b) => contains(b, a),
  NotIn: (a, b) => !contains(b, a),
};

function compared(operator, a, b) {
  // What a list holds already, it will hold in the end.
  const isMembership = operator.endsWith("In") && Array.isArray(b) && isSettled(a);
  if (isMembership && contains(b.filter(isSettled), a)) return BigInt(operator === "In");
  return isSettled([a, b]) ? BigInt(COMPARISONS[operator](a, b)) : UNKNOWN;
}

const ARITHMETIC = {
  Add: (a, b) => a + b,
  Sub: (a, b) => a - b,
  Mult: (a, b) => a * b,
  FloorDiv: (a, b) => (insist(b), floorDivided(a, b)),
  Mod: (a, b) => (insist(b), a - b * floorDivided(a, b)),
  Pow: (a, b) => (insist(b >= 0n), a ** b),
};

function calculated(operator, a, b) {
  if (isUnknown(a) || isUnknown(b) || isGrowing(a)) return UNKNOWN;
  if (isNumber(a) && isNumber(b)) return ARITHMETIC[operator](a, b);
  if (operator === "Mult" && isNumber(a)) return calculated(operator, b, a);
  insist(Array.isArray(a) || isText(a));
  if (operator === "Add") {
    insist(isText(a) ? isText(b) : Array.isArray(b));
    return a.concat(b);
  }
  insist(operator === "Mult");
  const times = range(Math.max(0, Number(asNumber(b))));
  return like(
    a,
    times.flatMap(() => itemsOf(a)),
  );
}

function itemAt(whole, index) {
  if (isUnknown(whole) || !isSettled(index)) return UNKNOWN;
  if (whole instanceof Map) return (insist(whole.has(keyOf(index))), whole.get(keyOf(index))[1]);
  const [items, at] = [itemsOf(whole), Number(asNumber(index))];
  if (isGrowing(items)) return at >= 0 && at < items.length - 1 ? items[at] : UNKNOWN;
  insist(-items.length <= at && at < items.length);
  return items.at(at);
}

function sliceOf(whole, ...ends) {
  if (isUnknown(whole) || !isSettled(ends)) return UNKNOWN;
  const items = itemsOf(whole);
  const [start, stop, stride] = ends.map((end) => (end === null ? null : Number(asNumber(end))));
  const step = stride ?? 1;
  insist(step && !(whole instanceof Map));
  if (isGrowing(items)) {
    if (step !== 1 || start < 0 || stop < 0) return UNKNOWN;
    const known = items.slice(0, -1).slice(start ?? 0, stop ?? undefined);
    return stop !== null && stop < items.length ? known : [...known, MORE];
  }
  const [low, high] = step > 0 ? [0, items.length] : [-1, items.length - 1];
  const clamped = (end) => Math.min(high, Math.max(low, end < 0 ? end + items.length : end));
  const first = start === null ? (step > 0 ? low : high) : clamped(start);
  const last = stop === null ? (step > 0 ? high : low) : clamped(stop);
  const count = Math.max(0, Math.ceil((last - first) / step));
  return like(
    whole,
    range(count).map((index) => items[first + index * step]),
  );
}
