// The puzzle file, as text that can be edited. A copy of its lines lies under it, to mark the one at fault.

import { $, element, fill } from "./dom.js";
import { work } from "./work.js";

const PAUSE_MS = 350;

export function startFile() {
  const file = $("#file");
  let waiting = null;
  let typed = null;

  function commit() {
    if (waiting === null) return;
    clearTimeout(waiting);
    waiting = null;
    const merge = typed === work.now.text;
    work.change({ text: (typed = file.value), edited: true }, { merge });
  }

  function show() {
    if (waiting === null && file.value !== work.now.text) file.value = work.now.text;
    const { line, message = "" } = work.fault ?? {};
    fill($("#file-lines"), ...file.value.split("\n").map((text, at) => element("span", { className: at + 1 === line ? "faulty" : "" }, text)));
    Object.assign($("#file-fault"), { textContent: message, hidden: !message });
    file.ariaInvalid = String(Boolean(message));
  }

  file.oninput = () => {
    clearTimeout(waiting);
    waiting = setTimeout(commit, PAUSE_MS);
    show();
  };
  file.onblur = () => {
    commit();
    typed = null;
  };
  addEventListener("pagehide", commit);
  work.on("text view", show);
}
