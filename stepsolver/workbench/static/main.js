// Joins the tabs to the work, and hands the pointer and the keys to the tab in view.

import { board } from "./board.js";
import { $, $$, isTyping, warn } from "./dom.js";
import { startExplain } from "./explain.js";
import { startFile } from "./file.js";
import { findings } from "./findings.js";
import { startOpen } from "./open.js";
import { Player } from "./play.js";
import { reading } from "./reading.js";
import { ask } from "./server.js";
import { Setter } from "./set.js";
import { work } from "./work.js";

function start(catalogue) {
  const tabs = { set: new Setter(catalogue.forms), play: new Player() };
  const current = () => (work.view ? tabs[work.tab] : undefined);
  const redraw = () => board.view === work.view && current()?.draw();

  function show() {
    document.body.dataset.tab = work.tab;
    for (const tab of $$("nav button")) {
      tab.ariaCurrent = String(tab.dataset.tab === work.tab);
      tab.disabled = !work.now.text && !work.view && tab.dataset.tab !== "open";
    }
    $("#title").textContent = work.view?.title ?? "stepsolver";
    board.picture.hidden = !work.view;
    board.picture.classList.toggle("stale", Boolean(work.fault));
    current()?.show();
  }

  work.on("view tab", show);
  work.on("change tab", () => {
    $("#undo").disabled = !work.past.length;
    $("#redo").disabled = !work.future.length;
  });
  startOpen(catalogue);
  startFile();
  startExplain();
  findings.start(redraw);
  reading.start(catalogue.forms, redraw);
  for (const tab of $$("nav button")) tab.onclick = () => work.show(tab.dataset.tab);
  $("#undo").onclick = () => work.undo();
  $("#redo").onclick = () => work.redo();
  board.picture.onpointerdown = (event) => event.button === 0 && event.isPrimary && !work.fault && current()?.press(event);
  addEventListener("keydown", (event) => {
    if (isTyping(event) || event.altKey) return;
    const key = event.key.toLowerCase();
    if (!event.ctrlKey && !event.metaKey) {
      if (current()?.key(event)) event.preventDefault();
    } else if (key === "z" || key === "y") {
      event.preventDefault();
      if (key === "y" || event.shiftKey) work.redo();
      else work.undo();
    }
  });
}

const { result, error } = await ask("catalogue");
if (result) {
  start(result);
  await work.restore();
  work.fire("tab");
  document.body.classList.add("ready");
} else {
  warn(error.message);
}
