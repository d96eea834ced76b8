// The board: its picture, the candidates over that, and the spots that can be selected.

const board = byId("board");
let spots = new Map();
let drawn = {};
let stroke = null; // the spots that the pointer has been dragged over
let cursor = null; // the spot that the arrow keys move from

export const selection = new Set();
export const mode = { brush: null, addsUp: false, onChange() {} };

export function showBoard({ picture, spots: layer, highlights }) {
  byId("marks").classList.toggle("highlights", highlights);
  if (picture !== drawn.picture) byId("picture").replaceChildren(parsedSvg(picture));
  if (layer !== drawn.layer) {
    const svg = parsedSvg(layer);
    byId("spots").replaceChildren(svg);
    const { width, height } = svg.viewBox.baseVal;
    withVariables(board, { ratio: width / height, natural: `${width}px` });
    spots = new Map([...svg.children].map((spot) => [spot.dataset.tag, spot]));
    select([...selection].filter((name) => spots.has(name)));
  }
  drawn = { picture, layer };
}

export function showMarks(layer) {
  if (layer !== showMarks.last) byId("marks").replaceChildren(layer ? parsedSvg(layer) : "");
  showMarks.last = layer;
}

// Gives a class, such as "conflict", to these spots and no others.
export function flag(name, names) {
  const flagged = new Set(names);
  for (const [each, spot] of spots) spot.classList.toggle(name, flagged.has(each));
}

export function select(names) {
  selection.clear();
  for (const name of names) selection.add(name);
  flag("selected", selection);
  drawOrder();
  mode.onChange();
}

function centre(name) {
  const { x, y, width, height } = spots.get(name).getBBox();
  return [x + width / 2, y + height / 2];
}

// A line through the selection, since a thermometer's cells have an order.
function drawOrder() {
  const svg = byId("spots").firstElementChild;
  svg?.querySelector(".order")?.remove();
  if (selection.size < 2) return;
  const points = [...selection].map(centre);
  const order = svgElement("g", { class: "order" });
  const [cx, cy] = points[0];
  order.append(svgElement("polyline", { points }), svgElement("circle", { cx, cy, r: 5 }));
  svg.append(order);
}

const spotAt = ({ clientX, clientY }) =>
  document.elementFromPoint(clientX, clientY)?.closest("#spots [data-tag]")?.dataset.tag;

// Only a spot's middle catches a drag, so that a diagonal stroke misses the cells beside it.
function isNearMiddle(name, { clientX, clientY }) {
  const { left, top, width, height } = spots.get(name).getBoundingClientRect();
  return Math.hypot((clientX - left) / width - 0.5, (clientY - top) / height - 0.5) < 0.48;
}

board.addEventListener("pointerdown", (event) => {
  const name = spotAt(event);
  if (event.button !== 0) return;
  if (!name) return select([]);
  const adds = !mode.brush && (mode.addsUp || event.shiftKey || event.ctrlKey || event.metaKey);
  cursor = name;
  if (adds && selection.has(name)) return select([...selection].filter((each) => each !== name));
  stroke = new Set([...(adds ? selection : []), name]);
  board.setPointerCapture(event.pointerId);
  select(stroke);
});

board.addEventListener("pointermove", (event) => {
  const name = stroke && spotAt(event);
  if (name && !stroke.has(name) && isNearMiddle(name, event)) select(stroke.add((cursor = name)));
});

board.addEventListener("pointerup", () => {
  if (stroke && mode.brush) {
    mode.brush([...stroke]);
    select([]);
  }
  stroke = null;
});

board.addEventListener("pointercancel", () => (stroke = null));

board.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return select([]);
  if (["Enter", " "].includes(event.key) && mode.brush) {
    event.preventDefault();
    return mode.brush([...selection]);
  }
  if (!ARROWS[event.key] || !spots.size) return;
  event.preventDefault();
  cursor = spots.has(cursor) ? (beyond(cursor, ARROWS[event.key]) ?? cursor) : [...spots.keys()][0];
  select([...(event.shiftKey ? selection : []), cursor]);
});

// The nearest spot that lies this way, preferring one that is straight ahead.
function beyond(name, [down, right]) {
  const [x, y] = centre(name);
  let best = { distance: Infinity };
  for (const other of spots.keys()) {
    const [dx, dy] = centre(other).map((each, axis) => each - [x, y][axis]);
    const ahead = dx * right + dy * down;
    const distance = ahead + 3 * Math.abs(dx * down - dy * right);
    if (ahead > 1 && distance < best.distance) best = { distance, other };
  }
  return best.other;
}
