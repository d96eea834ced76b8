// The picture of a maze, with a walker and a trail on it. A grid has no `routes`.

const distance = ([x1, y1], [x2, y2]) => Math.hypot(x1 - x2, y1 - y2);

class MazeMap {
  constructor(game, onTap) {
    this.game = game;
    this.picture = parsedSvg(game.picture);
    this.trail = svgElement("polyline", { class: "trail" });
    this.walker = svgElement("circle", { class: "walker", r: game.routes ? 21 : 14 });
    this.picture.querySelector('[data-tag="path"]').append(this.trail);
    this.picture.append(this.walker);
    this.picture.addEventListener("click", (event) => onTap(this.#pointOf(event)));
    const { width, height } = this.picture.viewBox.baseVal;
    const attributes = { class: game.routes ? "map" : "map grid", role: "img", tabindex: 0 };
    this.node = element("div", { ...attributes, "aria-label": "Map of the maze" }, this.picture);
    withVariables(this.node, { width, height });
  }

  // Where an edge is not known, the trail runs straight.
  show(nodes, edges, wolves) {
    const { centres } = this.game;
    const legs = nodes.slice(1).map((node, step) => this.#leg(edges[step], nodes[step], node));
    this.trail.setAttribute("points", [centres[nodes[0]], ...legs.flat()].join(" "));
    const [x, y] = centres[nodes.at(-1)];
    this.walker.style.transform = `translate(${x}px, ${y}px)`;
    for (const wolf of this.picture.querySelectorAll('[data-tag^="wolf"]')) {
      wolf.classList.toggle("met", wolves.has(Number(wolf.dataset.tag.split("-")[1])));
    }
    const zoom = this.picture.clientWidth / this.picture.viewBox.baseVal.width;
    this.node.scrollTo(x * zoom - this.node.clientWidth / 2, y * zoom - this.node.clientHeight / 2);
  }

  nearestNode(point) {
    const gaps = this.game.centres.map((centre) => distance(centre, point));
    const node = gaps.reduce((best, gap, index) => (gap < gaps[best] ? index : best), 0);
    return gaps[node] < 25 ? node : null;
  }

  middleOf(edge) {
    const [tail, head] = this.game.edges[edge];
    const route = this.#leg(edge, tail, head);
    return route[Math.floor(route.length / 2)];
  }

  // The cosine of the angle between the way from one node to another and an arrow key's.
  alignment(from, to, [down, right]) {
    const [a, b] = [this.game.centres[from], this.game.centres[to]];
    return ((b[0] - a[0]) * right + (b[1] - a[1]) * down) / (distance(a, b) || 1);
  }

  #leg(edge, from, to) {
    const route = this.game.routes?.[edge];
    if (!route) return [this.game.centres[to]];
    return this.game.edges[edge][0] === from ? route : [...route].reverse();
  }

  #pointOf({ clientX, clientY }) {
    const toPicture = this.picture.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    return [x, y];
  }
}
