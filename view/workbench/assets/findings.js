// What the searches have found: the status, the clues to look at, and the cross-check.

import { flag, showMarks } from "./board.js";
import { ask } from "./line.js";
import { showOptions } from "./tools.js";

const MOST_CHIPS = 24;

const spotsOf = (clues) => (clues ?? []).flatMap((clue) => clue.spots);
const heading = (text, ...more) => element("h2", { class: "row" }, text, ...more);

export function showAnalysis({ session, analysis }) {
  const [state, status, detail] = statusOf(session, analysis);
  document.body.dataset.state = state;
  document.body.toggleAttribute("data-final", Boolean(analysis?.isFinal));
  byId("status").textContent = status;
  byId("detail").textContent = detail ?? "";
  byId("cross-check").disabled = !session.board;
  // The last findings stay, faded, until there are new ones, so that the page does not flicker.
  const isFresh = Boolean(analysis);
  document.body.toggleAttribute("data-stale", !isFresh);
  showRules(session, isFresh ? analysis : {});
  if (!isFresh) return showOptions({});
  showMarks(analysis.marks);
  showOptions(analysis.options ?? {});
  flag("conflict", spotsOf(analysis.conflict));
  // A redundant rule is marked in the list, since its spots may hold clues that are needed.
  const isRule = (clue) => session.rules.some((rule) => rule.label === clue.label);
  flag("redundant", spotsOf(analysis.redundant?.filter((clue) => !isRule(clue))));
  byId("findings").replaceChildren(...findings(session, analysis));
  if (analysis.solutions !== null) showSolutions(analysis.solutions ?? []);
}

function statusOf(session, analysis) {
  if (!session.text.trim()) return ["empty", "Nothing here yet", "Choose a start, or type."];
  if (session.error) return ["error", "The text has an error", session.error.line && `on line ${session.error.line}`];
  if (!analysis) return ["searching", "Searching…"];
  if (analysis.failure) return ["unknown", "The search failed", analysis.failure];
  return [analysis.state, analysis.status, analysis.detail];
}

function chip({ label, spots }, ...more) {
  const node = element("li", { title: label }, element("span", {}, label), ...more);
  node.addEventListener("pointerenter", () => flag("pointed", spots));
  node.addEventListener("pointerleave", () => flag("pointed", []));
  return node;
}

function showRules(session, analysis) {
  if (!session.rules) return;
  const among = (key, rule) => analysis?.[key]?.some((clue) => clue.label === rule.label);
  const chips = session.rules.map((rule) => {
    const remove = () => ask("remove_rule", { label: rule.label });
    const cross = button("×", remove, { "aria-label": `Remove ${rule.label}` });
    const node = chip(rule, session.takesClicks ? cross : "");
    node.className = ["conflict", "redundant"].find((key) => among(key, rule)) ?? "";
    return node;
  });
  const key = JSON.stringify([session.rules, chips.map((each) => each.className)]);
  if (key === showRules.last) return;
  showRules.last = key;
  byId("rules").replaceChildren(...chips);
  flag("pointed", []);
}

function findings(session, { conflict, suggestions, changes, redundant, listing }) {
  const list = (clues, sort) => {
    const rest = clues.length - MOST_CHIPS;
    const chips = clues.slice(0, MOST_CHIPS).map((clue) => chip(clue));
    return element("ul", { class: `chips ${sort}` }, ...chips, rest > 0 ? `and ${rest} more` : "");
  };
  const parts = [];
  if (conflict?.length) parts.push(heading("These cannot all hold"), list(conflict, "conflict"));
  if (suggestions?.length) {
    const add = session.takesClicks ? button("Add them", () => ask("add_clues", { changes })) : "";
    parts.push(heading("These would make it unique", add), list(suggestions, ""));
  }
  if (redundant?.length) {
    parts.push(heading("Redundant: any one of these can go"), list(redundant, "redundant"));
  }
  if (listing?.length) {
    const lines = listing.map((line) => element("li", {}, line));
    parts.push(heading("Candidates"), element("ul", { class: "listing" }, ...lines));
  }
  return parts;
}

function showSolutions(pictures) {
  const details = byId("solution");
  details.hidden = !pictures.length;
  details.firstElementChild.textContent = pictures.length > 1 ? "Two solutions" : "A solution";
  if (String(pictures) !== showSolutions.last) {
    details.lastElementChild.replaceChildren(...pictures.map(parsedSvg));
  }
  showSolutions.last = String(pictures);
}

export function showComparison(comparison) {
  const card = byId("comparison");
  card.hidden = !comparison;
  if (!comparison) return;
  card.dataset.verdict = comparison.verdict ?? "";
  const row = (cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  card.replaceChildren(
    heading(comparison.isWaiting ? "Cross-checking…" : (comparison.failure ?? comparison.words)),
    element("table", {}, ...(comparison.results ?? []).map(row)),
    ...(comparison.notes ?? []).map((note) => element("p", { class: "note" }, note)),
  );
  card.scrollIntoView({ block: "nearest" });
}

export function showLink(link) {
  byId("link").hidden = !link;
  if (!link) return;
  const anchor = link.url && element("a", { href: link.url, target: "_blank", rel: "noreferrer" }, link.url);
  const notes = (link.warnings ?? []).map((note) => element("p", { class: "note" }, note));
  byId("link").replaceChildren(anchor ?? link.failure ?? "Writing the link…", ...notes);
  byId("link").scrollIntoView({ block: "nearest" });
}
