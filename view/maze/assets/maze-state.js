// A walk through a maze. Nodes and edges are numbers; an edge is [tail, head, type, weight].
// `game.order` is the automaton of the rules on types, in which -1 means that there is no way on.

class MazeState {
  edges = [];
  #states = [0];

  // Crosses the edges for as long as the rules allow.
  constructor(game, edges = []) {
    this.game = game;
    this.nodes = [game.start];
    for (const edge of edges) {
      if (!this.exits.includes(edge) || this.refusal(edge) || this.meetsWolf(edge)) break;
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
    return `${this.game.edges[edge][2] ?? "A road with no type"} cannot come next.`;
  }

  // What keeps a walk that has reached a goal from being a solution, if anything.
  get shortfall() {
    const { names, accepting, minLength, waypoints, conditions, measures } = this.game;
    if (!this.canStart) return "the start is barred";
    if (!accepting.includes(this.#states.at(-1))) return "the order of types is unfinished";
    if (this.edges.length < minLength) return `the path needs ${counted(minLength, "step")}`;
    const visited = new Set(this.nodes);
    const missed = waypoints.find((node) => !visited.has(node));
    if (missed !== undefined) return `you have not been to ${names[missed]}`;
    const broken = brokenRule(
      conditions,
      measures.map(([name, of]) => this.#measure(name, of)),
    );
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
