// The functions of the rule language. Each takes its named arguments first, then the others.

// A function that can say nothing until all of its arguments are known.
const whenSettled =
  (action) =>
  (named, ...args) =>
    isSettled([...args, ...Object.values(named)]) ? action(named, ...args) : UNKNOWN;

const oneListOrSeveral = (args) => (args.length === 1 ? itemsOf(args[0]) : args);
const knownOf = (items) => (isGrowing(items) ? items.slice(0, -1) : items);
const growingIf = (isOpen, items) => (isOpen ? [...items, MORE] : items);

// `or` and `any` stop at a true item, and `and` and `all` at a false one. Past an item that is not
// known, Python may have stopped already: so only the truth is sure there, and an error is not.
function firstDecisive(items, decisive) {
  let [last, isOpen] = [BigInt(!decisive), false];
  try {
    for (last of items) {
      const truth = truthOf(last);
      if (truth === decisive) return isOpen ? new Unknown(decisive) : last;
      isOpen ||= truth === null;
    }
  } catch (error) {
    if (!isOpen || !(error instanceof NoValue)) throw error;
  }
  return isOpen ? UNKNOWN : last;
}

function asCondition(value) {
  const truth = truthOf(value);
  return truth === null ? UNKNOWN : BigInt(truth);
}

function extreme(sign) {
  return whenSettled((named, ...args) => {
    const items = oneListOrSeveral(args).map(asNumber);
    if (!items.length) return (insist("default" in named), named.default);
    return items.reduce((best, item) => (sign * (item - best) > 0n ? item : best));
  });
}

function states(items, step, start) {
  const known = [...start, ...knownOf(items)];
  for (let at = 1; at < known.length; at++) known[at] = step({}, known[at - 1], known[at]);
  return known;
}

function sideBySide(grid, r, c) {
  const around = [
    [r - 1, c],
    [r, c - 1],
    [r, c + 1],
    [r + 1, c],
  ];
  return around.filter(([y, x]) => grid[y]?.[x] !== undefined);
}

// For each node, the first of its group. `pairs` are the nodes that are joined.
function leaders(count, pairs) {
  const leader = range(count);
  const find = (node) => {
    while (leader[node] !== node) node = leader[node] = leader[leader[node]];
    return node;
  };
  for (const [a, b] of pairs) leader[find(a)] = find(b);
  return range(count).map(find);
}

// The grid's items in one list, and the pairs of them that lie side by side.
function asGraph(grid) {
  const rows = itemsOf(grid).map(itemsOf);
  let count = 0;
  const nodes = rows.map((row) => row.map(() => count++));
  const pairs = nodes.flatMap((row, r) =>
    row.flatMap((node, c) => sideBySide(nodes, r, c).map(([y, x]) => [node, nodes[y][x]])),
  );
  return { items: rows.flat(), nodes, pairs };
}

// It is false already if the true items cannot be joined, even through those that are not known.
function connected(_, whole, edges = null) {
  const rows = itemsOf(whole);
  const hasShape =
    edges === null ? rows.every((row) => !isGrowing(itemsOf(row))) : isSettled(edges);
  if (isGrowing(rows) || !hasShape) return UNKNOWN;
  const { items, pairs } =
    edges === null
      ? asGraph(whole)
      : {
          items: rows,
          pairs: edges
            .filter((edge) => edge.slice(2).every(truthOf))
            .map(([a, b]) => [a, b].map(Number)),
        };
  const truths = items.map(truthOf);
  const mayPass = (node) => truths[node] || truths[node] === null;
  const leader = leaders(
    items.length,
    pairs.filter((pair) => pair.every(mayPass)),
  );
  if (new Set(leader.filter((_, node) => truths[node])).size > 1) return 0n;
  return truths.includes(null) ? UNKNOWN : 1n;
}

function groupSums(grid, amountAt) {
  const { items, nodes, pairs } = asGraph(grid);
  const leader = leaders(
    items.length,
    pairs.filter(([a, b]) => COMPARISONS.Eq(items[a], items[b])),
  );
  const sums = items.map(() => 0n);
  nodes.forEach((row, r) => row.forEach((node, c) => (sums[leader[node]] += amountAt(r, c))));
  return nodes.map((row) => row.map((node) => sums[leader[node]]));
}

const FUNCTIONS = {
  abs: whenSettled((_, value) => (asNumber(value) < 0n ? -value : value)),
  accumulate({ initial = null }, items, step = null) {
    if (isUnknown(initial) || isUnknown(step)) return UNKNOWN;
    const add = (_, a, b) => calculated("Add", a, b);
    const all = states(itemsOf(items), step ?? add, initial === null ? [] : [initial]);
    return growingIf(isGrowing(itemsOf(items)), all);
  },
  all: (_, items) => asCondition(firstDecisive(itemsOf(items), false)),
  any: (_, items) => asCondition(firstDecisive(itemsOf(items), true)),
  by_label(_, labels, grid) {
    if (!isSettled([labels, grid])) return UNKNOWN;
    const [keys, items] = [asGraph(labels).items, asGraph(grid).items];
    const under = (label) => items.filter((_, at) => COMPARISONS.Eq(keys[at], label));
    return mappingOf(keys.filter((key) => key !== null).map((key) => [key, under(key)]));
  },
  connected,
  distinct(_, ...args) {
    const items = oneListOrSeveral(args);
    const known = items.filter(isSettled).map(keyOf);
    if (new Set(known).size < known.length) return 0n;
    return known.length < items.length ? UNKNOWN : 1n;
  },
  enumerate(named, items, start = named.start ?? 0n) {
    const counted = (item, at) =>
      item === MORE ? MORE : [calculated("Add", start, BigInt(at)), item];
    return itemsOf(items).map(counted);
  },
  group_size: whenSettled((_, grid) => groupSums(grid, () => 1n)),
  group_sum: whenSettled((_, grid, amounts) => groupSums(grid, (r, c) => asNumber(amounts[r][c]))),
  len: (_, items) => (isGrowing(itemsOf(items)) ? UNKNOWN : BigInt(itemsOf(items).length)),
  max: extreme(1n),
  min: extreme(-1n),
  neighbours(_, grid, ...place) {
    const rows = itemsOf(grid).map(itemsOf);
    if (!isSettled(place) || rows.some(isGrowing)) return UNKNOWN;
    const [r, c] = place.map(asNumber).map(Number);
    insist(rows[r]?.[c] !== undefined);
    return sideBySide(rows, r, c).map(([y, x]) => rows[y][x]);
  },
  range: whenSettled((_, ...args) => {
    const [start, stop, step = 1n] = (args.length === 1 ? [0n, ...args] : args).map(asNumber);
    const count = -calculated("FloorDiv", start - stop, step);
    return range(Math.max(0, Number(count))).map((index) => start + BigInt(index) * step);
  }),
  reduce(named, step, items, ...start) {
    if (isGrowing(itemsOf(items)) || isUnknown(step)) return UNKNOWN;
    const all = states(itemsOf(items), step, [...start, ...Object.values(named)]);
    return (insist(all.length), all.at(-1));
  },
  runs: whenSettled((_, items) => {
    const drawn = itemsOf(items).map((item) => (truthOf(item) ? "#" : " "));
    return (drawn.join("").match(/#+/g) ?? []).map((run) => BigInt(run.length));
  }),
  sorted: whenSettled(({ key, reverse = 0n }, items) => {
    const keyed = itemsOf(items).map((item) => [key ? key({}, item) : item, item]);
    if (!isSettled(keyed)) return UNKNOWN;
    const sign = truthOf(reverse) ? -1 : 1;
    return keyed.sort(([a], [b]) => sign * ordering(a, b)).map(([, item]) => item);
  }),
  sum: whenSettled((named, items, start = named.start ?? 0n) =>
    itemsOf(items).reduce((sum, item) => sum + asNumber(item), asNumber(start)),
  ),
  windows(_, whole, width) {
    if (isUnknown(width)) return UNKNOWN;
    insist(asNumber(width) > 0n);
    const items = knownOf(itemsOf(whole));
    const starts = range(Math.max(0, items.length - Number(width) + 1));
    const windows = starts.map((at) => like(whole, items.slice(at, at + Number(width))));
    return growingIf(isGrowing(itemsOf(whole)), windows);
  },
  zip(_, ...wholes) {
    const lists = wholes.map(itemsOf);
    const count = lists.length && Math.min(...lists.map((list) => knownOf(list).length));
    const hasEnded = !lists.length || lists.some((l) => !isGrowing(l) && l.length === count);
    return growingIf(
      !hasEnded,
      range(count).map((at) => lists.map((list) => list[at])),
    );
  },
};
