// Joins the parts of the page to the server's state.

import { showBoard } from "./board.js";
import { isTyping, replaceText, send, showText } from "./editor.js";
import { showAnalysis, showComparison, showLink } from "./findings.js";
import { ask, isBusy, listen } from "./line.js";
import { showTools } from "./tools.js";

const state = {};

listen((changes) => {
  Object.assign(state, changes);
  if (changes.starters) showStarters(changes.starters);
  if (!state.session) return;
  showText(state.session);
  if (changes.session) showSession(changes.session);
  if (changes.session || "analysis" in changes) showAnalysis(state);
  if ("comparison" in changes) showComparison(changes.comparison);
  if ("link" in changes) showLink(changes.link);
  document.body.toggleAttribute("data-busy", isBusy() || isTyping());
});

function showSession(session) {
  const isEmpty = !session.text.trim();
  document.title = `${session.file} · Kenzan`;
  byId("file").textContent = session.file.split(/[/\\]/).at(-1);
  byId("saved").textContent = session.isSaved ? "Saved" : "Not saved";
  byId("saved").classList.toggle("unsaved", !session.isSaved);
  byId("save").hidden = session.isSaved || session.hasRival || isEmpty;
  byId("undo").disabled = !session.canUndo;
  byId("redo").disabled = !session.canRedo;
  byId("rival").hidden = !session.hasRival;
  byId("trouble").hidden = !session.trouble;
  byId("trouble").textContent = session.trouble;
  byId("starters").hidden = !isEmpty;
  byId("turning").hidden = !session.index && !session.hasNext;
  byId("index").textContent = `Puzzle ${session.index + 1}`;
  byId("previous").disabled = !session.index;
  byId("next").disabled = !session.hasNext;
  byId("warnings").replaceChildren(...listed(session.warnings));
  // While the text has an error, the last good board stays in sight.
  for (const id of ["board", "tools", "rule-card"]) byId(id).inert = !session.board;
  if (session.board) showPuzzle(session);
}

function showPuzzle({ board, kind, summary, takesClicks }) {
  document.body.dataset.hasBoard = "";
  byId("summary").textContent = `${kind}, ${summary}`;
  byId("captions").replaceChildren(...listed([board.key, ...board.captions].filter(Boolean)));
  byId("no-clicks").hidden = takesClicks;
  byId("menu").hidden = !takesClicks;
  showBoard(board);
  const hasSpots = Boolean(byId("spots").querySelector("[data-tag]"));
  byId("tools").hidden = !takesClicks || !hasSpots;
  byId("selection").hidden = !hasSpots;
  // With nothing to click, there is room for the solution beside the text.
  const home = byId(hasSpots ? "drawer" : "table");
  if (byId("solution").parentElement !== home) {
    home.insertBefore(byId("solution"), byId(hasSpots ? "captions" : "no-clicks"));
    byId("solution").open = !hasSpots;
  }
  showTools(takesClicks ? board.tools : []);
  const sites = Object.keys(state.sites).filter((site) => state.sites[site] === kind);
  const share = (site) => button(`Link for ${site}`, () => ask("share", { site }));
  byId("sharing").replaceChildren(...sites.map(share));
}

function showStarters({ blanks, examples }) {
  const start = ([name, text]) => button(name, () => replaceText(text));
  const row = (texts) => element("div", { class: "row" }, ...Object.entries(texts).map(start));
  byId("starters").replaceChildren(
    element("h2", {}, "Start with a blank board"),
    row(blanks),
    element("h2", {}, "or with an example"),
    row(examples),
  );
}

const listed = (texts) => texts.map((text) => element("li", {}, text));

const ACTIONS = {
  undo: () => ask("undo"),
  redo: () => ask("redo"),
  save: () => ask("save"),
  take: () => ask("choose", { keeps_own: false }),
  keep: () => ask("choose", { keeps_own: true }),
  previous: () => ask("turn_to", { index: state.session.index - 1 }),
  next: () => ask("turn_to", { index: state.session.index + 1 }),
  "cross-check": () => ask("cross_check"),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  const key = event.key.toLowerCase();
  const action = { s: "save", z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
  if (!action || (action !== "save" && event.target.matches("input, textarea"))) return;
  event.preventDefault();
  send();
  ACTIONS[action]();
});

addEventListener("pagehide", send);
