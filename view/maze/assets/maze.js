// The maze's controls. `met` holds the blocked nodes that the player has run into, and
// `earlier` the walks that Restart put aside.

const SEARCH_ENDS = {
  goal: "The blind search reached a goal",
  nowhere: "The blind search tried every way and found none",
  cut: "The blind search had not finished when this record of it ends",
};

class MazeGame {
  isWatching = false;
  #typed = "";

  constructor(game, table) {
    Object.assign(this, { game, table });
    // Where places have numbers, a digit cannot also mean the first or the second way on.
    this.typesNames = game.names.some((name) => /^\d/.test(name));
    this.due = element("p", { class: "due" });
    this.map = new MazeMap(game, (point) => this.#tap(point));
    this.exits = element("div", { class: "buttons exits", role: "group", "aria-label": "Ways on" });
    this.undoButton = button("Step back", () => this.undo());
    this.resumeButton = button("Back to my game", () => this.#update(), { class: "primary" });
    table.lay({
      board: this.map.node,
      controls: [
        this.due,
        this.exits,
        buttonRow(
          this.undoButton,
          button("Restart", () => this.#restart()),
        ),
        buttonRow(
          button("Watch the blind search", () => this.#watchSearch()),
          button("Watch the solution", () => this.#watchSolution()),
          this.resumeButton,
        ),
      ],
      rules:
        "Walk from the start to a goal" +
        { simple: ", visiting no place twice.", trail: ", using no road twice.", walk: "." }[
          game.path
        ] +
        (game.blocked.length ? " Wolves stay hidden until you meet them." : ""),
      keys:
        "Arrows walk. " +
        (this.typesNames ? "Type a place's number to go there. " : "Digits take the ways on. ") +
        "Backspace or Ctrl+Z steps back.",
    });
    this.resume();
  }

  resume() {
    const { earlier, ...walk } = this.table.saved;
    this.earlier = Array.isArray(earlier) ? earlier : [];
    this.#takeUp(walk);
    this.#show();
  }

  focus() {
    this.map.node.focus({ preventScroll: true });
  }

  onKey({ key }) {
    if (key === "Backspace") this.undo();
    else if (key in ARROWS) this.#head(ARROWS[key]);
    else if (this.typesNames && key.length === 1 && key !== " ") this.#type(this.#typed + key);
    else if (key === "Enter" && this.#typed) this.#take(this.#waysTo(this.#typed));
    else if (/^[1-9]$/.test(key)) this.exits.children[key - 1]?.click();
    else return false;
    return true;
  }

  undo() {
    if (this.isWatching) return this.#update();
    if (this.state.edges.length) this.state.back();
    else if (this.earlier.length) this.#takeUp(this.earlier.pop());
    this.#update();
  }

  get #walk() {
    return { edges: this.state.edges, met: [...this.met] };
  }

  #takeUp(walk) {
    const listed = (items) => (Array.isArray(items) ? items : []);
    this.state = new MazeState(this.game, listed(walk?.edges));
    this.met = new Set(listed(walk?.met));
  }

  #restart() {
    if (this.state.edges.length)
      this.earlier = [...this.earlier, this.#walk].slice(-MOST_PUT_ASIDE);
    this.#takeUp({});
    this.#update();
  }

  #waysTo(name) {
    return this.state.exits.filter((edge) => this.game.names[this.state.beyond(edge)] === name);
  }

  // Waits for more while the text could be the start of another neighbour's name, or of any
  // place's if it is no neighbour's.
  #type(text) {
    const { state, game } = this;
    const ways = this.#waysTo(text);
    const rivals = ways.length ? state.exits.map((e) => game.names[state.beyond(e)]) : game.names;
    if (!rivals.some((name) => name !== text && name.startsWith(text))) return this.#take(ways);
    this.#typed = text;
    this.table.say(`To ${text}… Type the rest, or press Enter.`);
  }

  #head(arrow) {
    const { state, map } = this;
    const fit = (edge) => map.alignment(state.here, state.beyond(edge), arrow);
    const best = Math.max(0.5, ...state.exits.map(fit));
    this.#take(state.exits.filter((edge) => fit(edge) > best - 0.01));
  }

  // A tap on a node leads there, or back there; a tap on a road takes that very road.
  // A grid's cells are small, so there any other tap steps towards it.
  #tap(point) {
    const { state, map } = this;
    const node = map.nearestNode(point);
    const gap = (edge) => distance(map.middleOf(edge), point);
    const roads = state.exits.filter((edge) => gap(edge) < 16).sort((a, b) => gap(a) - gap(b));
    const ways = state.exits.filter((edge) => state.beyond(edge) === node);
    if (roads.length || ways.length) return this.#take(roads.length ? roads.slice(0, 1) : ways);
    if (!this.isWatching && state.nodes.includes(node)) {
      while (state.here !== node) state.back();
      return this.#update();
    }
    const [across, down] = point.map((at, axis) => at - this.game.centres[state.here][axis]);
    if (this.game.routes) this.#take([]);
    else
      this.#head(Math.abs(down) > Math.abs(across) ? [Math.sign(down), 0] : [0, Math.sign(across)]);
  }

  // Crosses the one of these exits that the rules allow. Turning round steps back.
  #take(wanted) {
    const { state } = this;
    const edges = wanted.filter((edge) => state.exits.includes(edge));
    if (this.isWatching) return this.#update();
    if (!edges.length) return this.#update("No road leads there from here.");
    const [edge, other] = edges.filter((each) => !state.refusal(each));
    if (other !== undefined) return this.#update("Several roads lead that way; choose one.");
    if (edge === undefined) {
      const isTurningRound = edges.includes(state.edges.at(-1));
      return isTurningRound ? this.undo() : this.#update(state.refusal(edges[0]));
    }
    if (state.meetsWolf(edge)) {
      this.met.add(state.beyond(edge));
      return this.#update(`A wolf is at ${this.game.names[state.beyond(edge)]}! Try another way.`);
    }
    state.forward(edge);
    this.#update();
  }

  #update(refusal) {
    const isSolved = this.state.isAtGoal && this.#verdict()[1] === "solved";
    this.table.save({ ...this.#walk, earlier: this.earlier }, isSolved);
    this.#show(refusal);
  }

  #show(refusal) {
    const { state } = this;
    this.#typed = "";
    this.table.stopReplay();
    this.#setWatching(false);
    const isOpen = (edge) => !state.refusal(edge) && !this.met.has(state.beyond(edge));
    const open = state.exits.filter(isOpen);
    const hadFocus = this.exits.contains(document.activeElement);
    this.exits.replaceChildren(...open.map((edge, index) => this.#exitButton(edge, index)));
    this.due.textContent = state.isAtGoal ? "" : state.due;
    const undoesRestart = !state.edges.length && this.earlier.length > 0;
    this.undoButton.disabled = !state.edges.length && !undoesRestart;
    this.undoButton.textContent = undoesRestart ? "Undo restart" : "Step back";
    if (hadFocus) (this.exits.firstChild ?? this.undoButton).focus({ preventScroll: true });
    this.map.show(state.nodes, state.edges, this.met);
    const [text, tone] = state.isAtGoal ? this.#verdict() : this.#whereabouts(open);
    this.table.say(...(refusal && tone !== "solved" ? [refusal, "fault"] : [text, tone]));
  }

  #exitButton(edge, index) {
    const [, , type, weight] = this.game.edges[edge];
    const cost = weight / this.game.scale;
    const label = `To ${this.game.names[this.state.beyond(edge)]}${type === null ? "" : ` by ${type}`}`;
    const key = this.typesNames || index > 8 ? {} : { "aria-keyshortcuts": index + 1 };
    return button(cost === 1 ? label : `${label}, cost ${cost}`, () => this.#take([edge]), key);
  }

  #whereabouts(open) {
    const { state, game } = this;
    if (!state.canStart) return ["The start itself is barred, so there is no path.", "fault"];
    const place = `At ${game.names[state.here]} after ${this.#tally(state)}.`;
    return [open.length ? place : `${place} This is a dead end.`];
  }

  #verdict() {
    const { state, game } = this;
    const { proved, cost } = game.answer;
    if (state.shortfall) return [`You are at a goal, but ${state.shortfall}.`, "fault"];
    const isBest = proved && state.cost === cost;
    if (game.longest && !isBest) {
      const best = proved ? `The longest costs ${cost}.` : "Which is the longest is not known.";
      return [`You reached a goal in ${this.#tally(state)}. ${best}`];
    }
    const best = isBest ? "None do better." : `The best costs ${cost}.`;
    return [`Solved in ${this.#tally(state)}! ${proved ? best : ""}`, "solved"];
  }

  #tally({ edges, cost }) {
    return counted(edges.length, "step") + (cost === `${edges.length}` ? "" : `, costing ${cost}`);
  }

  #setWatching(isWatching) {
    this.isWatching = isWatching;
    this.resumeButton.hidden = !isWatching;
    if (isWatching) for (const node of [this.exits, this.due]) node.replaceChildren();
  }

  #watchSolution() {
    const { solution, proved } = this.game.answer;
    if (!solution) return this.#update(proved ? "There is no path." : "No path was found in time.");
    const path = new MazeState(this.game, solution.edges);
    this.#setWatching(true);
    this.table.say(
      `${proved ? "A best path" : "A path, not proved the best"}: ${this.#tally(path)}.`,
    );
    this.table.replay(path.edges.length, (step) =>
      this.map.show(path.nodes.slice(0, step + 1), path.edges, this.met),
    );
  }

  #watchSearch() {
    const { search, names, start } = this.game;
    const [nodes, edges, wolves] = [[start], [], new Set()];
    const take = ([move, node]) => {
      if (move === "blocked") wolves.add(node);
      else if (move === "back") [nodes, edges].forEach((list) => list.pop());
      else {
        edges.push(this.#onlyEdge(nodes.at(-1), node));
        nodes.push(node);
      }
      return `${{ forward: "On to", back: "Back to", blocked: "A wolf at" }[move]} ${names[node]}.`;
    };
    this.#setWatching(true);
    this.table.replay(search.steps.length, (step) => {
      const news = step ? take(search.steps[step - 1]) : `At ${names[start]}.`;
      const end = `${SEARCH_ENDS[search.end]}, after ${counted(step, "step")}.`;
      this.table.say(step === search.steps.length ? end : news);
      this.map.show(nodes, edges, wolves);
    });
  }

  // The search names only nodes, so of parallel edges it is not known which it took.
  #onlyEdge(from, to) {
    const joins = ([tail, head]) => (tail === from ? head : tail) === to;
    const edges = this.game.exits[from].filter((edge) => joins(this.game.edges[edge]));
    return edges.length === 1 ? edges[0] : null;
  }
}

KINDS.maze = MazeGame;
