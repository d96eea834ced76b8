// The brushes, buttons and menu that the server offers for this puzzle.

import { mode, select, selection } from "./board.js";
import { ask } from "./line.js";

const SELECT = { name: "Select", help: "Click or drag to select. Shift adds to the selection." };

const OWN = "Your own"; // the menu's group of the rules that the file defines

const menu = byId("rule");
let tools = [];
let brush = null;
let options = {};

const ofSort = (sort) => tools.filter((tool) => tool.sort === sort);
const chosen = () => ofSort("menu").find((tool) => tool.name === menu.value);
const use = (tool, spots, fields = {}) => ask("use", { tool: tool.name, spots, fields });

export function showTools(offered) {
  if (JSON.stringify(offered) === JSON.stringify(tools)) return;
  if (!ofSort("brush").length) brush = null; // selecting was not the user's choice
  const earlier = new Set(tools.map((tool) => tool.name));
  tools = offered;
  const brushes = ofSort("brush");
  takeBrush([...brushes, SELECT].find((each) => each.name === brush?.name) ?? brushes[0] ?? SELECT);
  byId("pad").replaceChildren(...ofSort("button").map(padButton));
  // A rule that has just been invented is the one that is wanted next.
  const invented = ofSort("menu").filter((tool) => tool.group === OWN && !earlier.has(tool.name));
  showMenu(invented.length === 1 ? invented[0].name : menu.value);
}

export function showOptions(known) {
  options = known;
  showSelection();
}

function padButton(tool) {
  const attributes = { "data-tool": tool.name, class: tool.name.length > 2 ? "wide" : "" };
  return button(tool.name, () => press(tool), attributes);
}

async function press(tool) {
  const spots = [...selection];
  if (mode.addsUp) select([]);
  await use(tool, spots);
}

function takeBrush(tool) {
  brush = tool;
  mode.brush = tool === SELECT ? null : (spots) => use(tool, spots);
  const toggle = (label, isOn, action) => button(label, action, { "aria-pressed": isOn });
  const brushes = ofSort("brush").length ? [...ofSort("brush"), SELECT] : [];
  const several = toggle("Select several", mode.addsUp, () => {
    mode.addsUp = !mode.addsUp;
    takeBrush(SELECT);
  });
  const focused = [...byId("brushes").children].indexOf(document.activeElement);
  byId("brushes").replaceChildren(
    ...brushes.map((each) => toggle(each.name, each.name === tool.name, () => takeBrush(each))),
    ...(tool === SELECT ? [several] : []),
  );
  byId("brushes").children[focused]?.focus();
  showSelection();
}

function showSelection() {
  const names = [...selection];
  const possible = names.length === 1 ? options[names[0]] : null;
  byId("selection").textContent = possible
    ? `${names[0]} can be ${possible.join(", ")}`
    : names.join(", ") || brush?.help;
  for (const each of byId("pad").children) {
    each.classList.toggle("possible", Boolean(possible?.includes(each.dataset.tool)));
  }
}

function showMenu(wanted) {
  const groups = Map.groupBy(ofSort("menu"), (tool) => tool.group);
  const entry = (tool) => element("option", {}, tool.name);
  menu.replaceChildren(
    element("option", { value: "" }, "Choose a rule…"),
    ...[...groups].map(([label, each]) => element("optgroup", { label }, ...each.map(entry))),
  );
  menu.value = ofSort("menu").some((tool) => tool.name === wanted) ? wanted : "";
  showFields();
}

function showFields() {
  const input = (name, placeholder) =>
    element("input", { name, placeholder, autocapitalize: "off", autocomplete: "off", spellcheck: false });
  const field = ([name, hint]) =>
    element("label", { class: hint.length > 16 ? "long" : "" }, name, input(name, hint));
  byId("fields").replaceChildren(...(chosen()?.fields ?? []).map(field));
  byId("meaning").textContent = chosen()?.help ?? "";
  byId("add").disabled = !chosen();
}

menu.addEventListener("change", showFields);

byId("menu").addEventListener("submit", async (event) => {
  event.preventDefault();
  const spots = [...selection];
  const fields = Object.fromEntries(new FormData(event.target));
  const isDone = await use(chosen(), spots, fields);
  if (isDone && String(spots) === String([...selection])) select([]);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, textarea, select") || !selection.size) return;
  const tool = tools.find((each) => each.keys.includes(event.key.toLowerCase()));
  if (tool) {
    event.preventDefault();
    press(tool);
  }
});

mode.onChange = showSelection;
