// What every game is played on: the status line, saved progress, and replays to watch.

// Storage may be off, full or shared with other pages, so what comes back is never trusted.
const storage = {
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(`kenzan:1:${key}`));
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(`kenzan:1:${key}`, JSON.stringify(value));
    } catch {
      // The game goes on, unsaved.
    }
  },
};

// How many games that Restart or Shuffle put aside can be had back by Undo.
const MOST_PUT_ASIDE = 20;

class Table {
  #timer = null;
  #seen;

  constructor(game, onSave) {
    this.game = game;
    this.onSave = onSave;
    this.#seen = JSON.stringify(this.saved);
  }

  lay({ board, controls, rules, keys }) {
    byId("board").replaceChildren(board);
    byId("controls").replaceChildren(...controls);
    const captions = [rules, ...this.game.captions];
    byId("captions").replaceChildren(...captions.map((text) => element("li", {}, text)));
    byId("keys").textContent = keys;
  }

  // The tone is "solved", "fault" or nothing.
  say(text, tone = "") {
    Object.assign(byId("status"), { textContent: text, className: tone });
  }

  get saved() {
    return storage.read(this.game.id)?.progress ?? {};
  }

  save(progress, isSolved) {
    storage.write(this.game.id, { progress, isSolved });
    this.#seen = JSON.stringify(this.saved);
    this.onSave();
  }

  // Whether another tab has played on since this one last looked.
  hasNews() {
    const before = this.#seen;
    this.#seen = JSON.stringify(this.saved);
    return this.#seen !== before;
  }

  // Calls `frame` with 0 to `count`. A long replay runs faster.
  replay(count, frame) {
    const pause = Math.min(450, Math.max(25, 20000 / count));
    const show = (index) => {
      frame(index);
      if (index < count) this.#timer = setTimeout(show, pause, index + 1);
    };
    this.stopReplay();
    show(0);
  }

  stopReplay() {
    clearTimeout(this.#timer);
  }
}

// Each kind's script adds the class that plays it at a Table. The class has `onKey`, `undo`,
// `focus`, and `resume`, which takes up the saved progress and saves nothing.
const KINDS = {};
