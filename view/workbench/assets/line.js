// The line to the server, which holds the text and does all the thinking.

const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
const waiting = [];
let refusalTimer;

export const isBusy = () => waiting.length > 0;

// `hear` is given each part of the page's state that changes.
export function listen(hear) {
  socket.onmessage = (event) => {
    const { done, ...changes } = JSON.parse(event.data);
    if (done) {
      showRefusal(done.refusal);
      waiting.shift()(!done.refusal);
    }
    hear(changes);
  };
  socket.onclose = () => {
    byId("closed").hidden = false;
    document.body.dataset.closed = "";
  };
}

// Resolves to whether the command was carried out.
export function ask(command, details = {}) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve(false);
  socket.send(JSON.stringify({ command, arguments: details }));
  document.body.dataset.busy = "";
  return new Promise((resolve) => waiting.push(resolve));
}

function showRefusal(refusal) {
  const note = byId("refusal");
  note.hidden = !refusal;
  note.textContent = refusal ?? "";
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (note.hidden = true), 5000);
}
