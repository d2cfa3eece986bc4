// The work in hand: the puzzle file, the player's entries, their history, and keeping them.

import { warn } from "./dom.js";
import { Lane, UNREACHABLE, ask, send } from "./server.js";

const MOST_UNDONE = 200;
const MOST_SAVED_CHARACTERS = 1_000_000;
const UNSAVED = "stepsolver-unsaved";
const RETRY_MS = 3000;

export const noEntries = () => ({ digits: {}, shades: {}, marks: {} });

/**
 * `now` is what undo restores: the file's `text`, the player's `entries`, the `link` that was opened, if any, and
 * whether the puzzle has been `edited` here.
 * `view` is the last sound puzzle as the server describes it, and `fault` says why the text is not one.
 * It fires "text" as soon as the text changes, "view" once that has been read, and "change" for anything at all.
 */
class Work extends EventTarget {
  now = { text: "", entries: noEntries(), link: null, edited: false };
  past = [];
  future = [];
  tab = "open";
  view = null;
  fault = null;
  #viewed = "";
  #viewing = new Lane();
  #edits = Promise.resolve();
  #saving = false;
  #dirty = false;

  on(names, listener) {
    for (const name of names.split(" ")) this.addEventListener(name, listener);
  }

  fire(name) {
    this.dispatchEvent(new Event(name));
  }

  /** Whether `view` is that of the text. */
  get sound() {
    return Boolean(this.view) && !this.fault && this.#viewed === this.now.text;
  }

  async restore() {
    const saved = JSON.parse(localStorage.getItem(UNSAVED)) ?? (await (await fetch("work")).json());
    if (typeof saved?.now?.text !== "string") return;
    Object.assign(this, { past: saved.past ?? [], future: saved.future ?? [], tab: saved.tab ?? "set" });
    await this.#become({ ...this.now, ...saved.now });
  }

  /** Make a change that can be undone. With `merge`, it is undone together with the last. */
  change(changes, { view, merge } = {}) {
    const next = { ...this.now, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.now)) return Promise.resolve();
    if (!merge && this.now.text) this.past = [...this.past.slice(-MOST_UNDONE), this.now];
    this.future = [];
    return this.#become(next, view);
  }

  /** Have the server edit the file. Edits wait for each other. Resolves to the reason, if it is refused. */
  edit(...edits) {
    return this.#inTurn(async () => {
      const { text } = this.now;
      const { result, error } = await ask("edit", { text, edits });
      if (result && text === this.now.text) await this.change({ text: result.text, edited: true }, { view: result.view });
      return error?.message;
    });
  }

  undo() {
    return this.#inTurn(() => this.#move(this.past, this.future));
  }

  redo() {
    return this.#inTurn(() => this.#move(this.future, this.past));
  }

  show(tab) {
    this.tab = tab;
    this.fire("tab");
    this.#save();
  }

  #inTurn(task) {
    const done = this.#edits.then(task);
    this.#edits = done.catch(() => {});
    return done;
  }

  #move(from, to) {
    if (!from.length) return undefined;
    to.push(this.now);
    return this.#become(from.pop());
  }

  async #become(next, view) {
    const rewritten = next.text !== this.now.text;
    this.now = next;
    this.#save();
    if (rewritten) this.fire("text");
    this.fire("change");
    if (rewritten) await this.#read(view);
  }

  async #read(view) {
    const { text } = this.now;
    this.#viewing.cancel();
    const { result, error } = view ? { result: view } : await this.#viewing.ask("view", { text });
    if (!result && !error) return;
    [this.view, this.fault, this.#viewed] = [result ?? this.view, error ?? null, text];
    this.fire("view");
    this.fire("change");
  }

  /** The browser holds the work until the server has it. */
  async #save() {
    const saved = this.#packed();
    try {
      localStorage.setItem(UNSAVED, saved);
    } catch {
      // Storage is full or switched off, and the server will have the work in a moment.
    }
    this.#dirty = this.#saving;
    if (this.#saving) return;
    this.#saving = true;
    const answer = await send("work", "PUT", saved).then((response) => response.json()).catch(() => null);
    const trouble = answer ? answer.error : UNREACHABLE;
    if (trouble || this.troubled) warn(trouble);
    if (!trouble && this.fault?.message === UNREACHABLE) this.#read();
    this.troubled = Boolean(trouble);
    if (trouble) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    this.#saving = false;
    if (trouble || this.#dirty) this.#save();
    else localStorage.removeItem(UNSAVED);
  }

  #packed() {
    const { now, tab } = this;
    const kept = Math.min(30, Math.floor(MOST_SAVED_CHARACTERS / 2 / JSON.stringify(now).length));
    const [past, future] = [this.past, this.future].map((states) => (kept ? states.slice(-kept) : []));
    const saved = JSON.stringify({ now, tab, past, future });
    return saved.length > MOST_SAVED_CHARACTERS ? JSON.stringify({ now, tab }) : saved;
  }
}

export const work = new Work();
