// A walk through a maze. Nodes and edges are numbers; an edge is [tail, head, type, weight].
// `game.order` is the automaton of the rules on types, in which -1 means that there is no way on.

const BACKWARDS = { U: "D", D: "U", L: "R", R: "L" };

// To a rule, a name that spells a whole number is that number.
const nameValue = (name) => (/^(0|-?[1-9]\d{0,17})$/.test(name) ? BigInt(name) : name);
const eitherOf = (words) => new Intl.ListFormat("en", { type: "disjunction" }).format(words);

class MazeState {
  edges = [];
  #states = [0];

  // Crosses the edges for as long as the rules allow.
  constructor(game, edges = []) {
    this.game = game;
    this.nodes = [game.start];
    for (const edge of edges) {
      if (!this.exits.includes(edge) || this.#builtInRefusal(edge) || this.meetsWolf(edge)) break;
      this.forward(edge);
    }
  }

  get here() {
    return this.nodes.at(-1);
  }

  get exits() {
    return this.game.exits[this.here];
  }

  get isAtGoal() {
    return this.game.goals.includes(this.here);
  }

  get canStart() {
    const { start, blocked, locks } = this.game;
    return !blocked.includes(start) && !locks.some(([, door]) => door === start);
  }

  // Exact, as text.
  get cost() {
    const scale = BigInt(this.game.scale);
    const weight = this.#measure("weight");
    const decimals = String(scale + (weight % scale))
      .slice(1)
      .replace(/0+$/, "");
    return `${weight / scale}${decimals && "."}${decimals}`;
  }

  beyond(edge) {
    const [tail, head] = this.game.edges[edge];
    return tail === this.here ? head : tail;
  }

  meetsWolf(edge) {
    return this.game.blocked.includes(this.beyond(edge));
  }

  // Why the rules forbid crossing this exit, if they do. Wolves are not the rules' to give away.
  refusal(edge) {
    const refusal = this.#builtInRefusal(edge);
    if (refusal) return refusal;
    this.forward(edge);
    const broken = brokenFormula(this.game, () => this.#names(false));
    this.back();
    return broken ? `That would break ${broken}.` : null;
  }

  // In words, the types that the rules on types allow next; nothing if they allow all.
  get due() {
    const { edges, columns, order } = this.game;
    const next = order[this.#states.at(-1)];
    const types = new Map(edges.map(([, , type], edge) => [type, next[columns[edge]] >= 0]));
    const open = [...types.keys()].filter((type) => types.get(type));
    if (open.length === types.size) return "";
    const names = open.map((type) => type ?? "A road with no type").sort();
    return open.length ? `${eitherOf(names)} is due.` : "No further road is allowed.";
  }

  #builtInRefusal(edge) {
    const { names, path, maxLength, locks } = this.game;
    const there = this.beyond(edge);
    if (!this.canStart) return "The start itself is barred.";
    if (this.isAtGoal) return "A path ends at the first goal that it reaches.";
    if (path === "simple" && this.nodes.includes(there)) return `You have been to ${names[there]}.`;
    if (path === "trail" && this.edges.includes(edge)) return "You have used that road.";
    if (this.edges.length === maxLength) return `You may take only ${counted(maxLength, "step")}.`;
    const lock = locks.find(([key, door]) => door === there && !this.nodes.includes(key));
    if (lock) return `${names[there]} is locked until you have been to ${names[lock[0]]}.`;
    if (this.#after(edge) >= 0) return null;
    return `${this.game.edges[edge][2] ?? "A road with no type"} cannot come next. ${this.due}`;
  }

  // What keeps a walk that has reached a goal from being a solution, if anything.
  get shortfall() {
    const { names, accepting, minLength, waypoints, conditions, measures } = this.game;
    if (!this.canStart) return "the start is barred";
    if (!accepting.includes(this.#states.at(-1))) {
      return "the roads' types have not yet made the whole pattern";
    }
    if (this.edges.length < minLength) return `the path needs ${counted(minLength, "step")}`;
    const visited = new Set(this.nodes);
    const missed = waypoints.find((node) => !visited.has(node));
    if (missed !== undefined) return `you have not been to ${names[missed]}`;
    const values = measures.map(([name, of]) => this.#measure(name, of));
    const broken =
      brokenRule(conditions, values) ?? brokenFormula(this.game, () => this.#names(true));
    return broken ? `this breaks ${broken}` : null;
  }

  forward(edge) {
    this.#states.push(this.#after(edge));
    this.nodes.push(this.beyond(edge));
    this.edges.push(edge);
  }

  back() {
    if (this.edges.length) for (const list of [this.#states, this.nodes, this.edges]) list.pop();
  }

  #after(edge) {
    return this.game.order[this.#states.at(-1)][this.game.columns[edge]];
  }

  // The names of the rule language. Until the path has ended, its lists may grow.
  #names(hasEnded) {
    const { names, edges, headings } = this.game;
    const listed = (items) => growingIf(!hasEnded, items);
    const total = (name, of) => (hasEnded ? BigInt(this.#measure(name, of)) : UNKNOWN);
    const heading = (edge, step) =>
      edges[edge][0] === this.nodes[step] ? headings[edge] : BACKWARDS[headings[edge]];
    return new Map([
      ["nodes", listed(this.nodes.map((node) => nameValue(names[node])))],
      ["types", listed(this.edges.map((edge) => nameValue(edges[edge][2])))],
      ["weights", listed(this.edges.map((edge) => BigInt(edges[edge][3])))],
      ["headings", listed(this.edges.map(heading))],
      ["length", total("length")],
      ["cost", total("weight")],
      ["visits", (_, name) => total("visits", names.indexOf(`${name}`))],
      ["uses", (_, type) => total("uses", `${type}`)],
    ]);
  }

  #measure(name, of) {
    const crossed = this.edges.map((edge) => this.game.edges[edge]);
    return {
      length: () => crossed.length,
      weight: () => crossed.reduce((sum, [, , , weight]) => sum + BigInt(weight), 0n),
      visits: () => Number(this.nodes.includes(of)),
      uses: () => crossed.filter(([, , type]) => type === of).length,
    }[name]();
  }
}
