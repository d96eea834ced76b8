// The file's text. The text area is see-through, over a copy that has colours and line numbers.

import { ask, isBusy } from "./line.js";

const PAUSE = 150; // in typing, in milliseconds, after which the text is sent
const TOKEN = /((?<=^|\s)#\s.*)|^(\s*(?:- )?)("?[\w ,()]+"?)(?=:(?:\s|$))/g;

const area = byId("text");
const lines = byId("lines");
let known = ""; // the text that the server was last known to have
let timer;
let error = null;

export const isTyping = () => area.value !== known;

export function showText(session) {
  // The server's text is behind while anything that was typed is still on its way.
  if (!isTyping() && !isBusy() && session.text !== known) {
    const { selectionStart, selectionEnd } = area;
    area.value = known = session.text;
    area.setSelectionRange(selectionStart, selectionEnd);
    reveal(paint());
  }
  error = session.text.trim() ? session.error : null;
  lines.querySelector(".wrong")?.classList.remove("wrong");
  if (error?.line) wrongLine().classList.add("wrong");
  byId("error").hidden = !error;
  byId("error").textContent = error && (error.line ? `Line ${error.line}: ` : "") + error.message;
}

export function replaceText(text) {
  area.value = text;
  paint();
  send();
}

export function send() {
  clearTimeout(timer);
  if (!isTyping()) return;
  ask("type", { text: area.value, before: known });
  known = area.value;
}

function sendSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => (isBusy() ? sendSoon() : send()), PAUSE);
}

const wrongLine = () => lines.children[error.line - 1] ?? lines.lastElementChild;

// Redraws the lines that have changed, and returns them.
function paint() {
  const wanted = area.value.split("\n");
  const old = [...lines.children];
  const most = Math.min(old.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head].textContent === wanted[head]) head += 1;
  while (head + tail < most && old.at(-1 - tail).textContent === wanted.at(-1 - tail)) tail += 1;
  const fresh = wanted.slice(head, wanted.length - tail).map(coloured);
  for (const line of old.slice(head, old.length - tail)) line.remove();
  for (const line of fresh) lines.insertBefore(line, old[old.length - tail] ?? null);
  return old.length > 1 ? fresh : [];
}

function coloured(text) {
  const line = element("div");
  let done = 0;
  for (const { 1: comment, 2: indent, 3: key, index } of text.matchAll(TOKEN)) {
    const [start, token] = comment ? [index, comment] : [index + indent.length, key];
    line.append(text.slice(done, start), element("span", { class: comment ? "comment" : "key" }, token));
    done = start + token.length;
  }
  line.append(text.slice(done));
  return line;
}

// Shows where a click has changed the text, without moving the page.
function reveal(changed) {
  if (!changed.length || changed.length > 30) return;
  for (const line of changed) line.classList.add("changed");
  const [frame, top] = [byId("editor"), changed[0].offsetTop];
  if (top < frame.scrollTop || top > frame.scrollTop + frame.clientHeight - 30) {
    frame.scrollTop = top - frame.clientHeight / 2;
  }
}

area.addEventListener("input", () => {
  document.body.dataset.busy = "";
  paint();
  sendSoon();
});
area.addEventListener("blur", send);

// A new line starts as far in as the last, which in YAML is nearly always what is wanted.
area.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const [indent] = area.value.slice(0, area.selectionStart).split("\n").at(-1).match(/^ */);
  event.preventDefault();
  document.execCommand("insertText", false, `\n${indent}`); // unlike setRangeText, it can be undone
});

byId("error").addEventListener("click", () => {
  if (!error.line) return;
  const above = area.value.split("\n").slice(0, error.line - 1);
  const place = above.reduce((sum, line) => sum + line.length + 1, (error.column ?? 1) - 1);
  area.focus();
  area.setSelectionRange(place, place);
  wrongLine().scrollIntoView({ block: "nearest" });
});

paint();
