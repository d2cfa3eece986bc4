// Open: a ruleset, a sample, pasted text or a file.

import { $, button, element, fill, isTyping, option } from "./dom.js";
import { Lane } from "./server.js";
import { noEntries, work } from "./work.js";

const MOST_BYTES = 2_000_000;
const lane = new Lane();

function say(message, className = "quiet") {
  Object.assign($("#open-status"), { textContent: message, className });
}

async function open(request) {
  say("Opening…");
  const { result, error } = await lane.ask("open", request);
  if (error) say(error.message, "fault");
  if (!result) return;
  const link = result.reading ? { source: request.text, looks: {}, reading: result.reading } : null;
  await work.change({ text: result.text, entries: noEntries(), link, edited: Boolean(request.ruleset) });
  if (work.fault) work.view = null;
  say("");
  $("#pasted").value = "";
  work.fire("opened");
  // A player must not be shown the solution, so Set shows what is forced only after an edit.
  work.show(request.ruleset || work.fault || result.isFile || link?.reading.drawings.length ? "set" : "play");
}

async function openFile(file) {
  work.show("open");
  if (file.size > MOST_BYTES) say(`${file.name} is larger than 2 MB, which is the limit.`, "fault");
  else open({ text: await file.text() });
}

export function startOpen({ rulesets, samples }) {
  const card = ({ name, title, summary }) => {
    const start = () => open({ ruleset: name, size: Number($("#size").value) });
    return element("button", { onclick: start }, element("b", {}, title), element("span", { className: "quiet" }, summary));
  };
  fill($("#size"), ...Array.from({ length: 13 }, (_, at) => option(at + 4, `${at + 4}×${at + 4}`)));
  $("#size").value = 6;
  fill($("#rulesets"), ...rulesets.map(card));
  fill($("#samples"), ...samples.map(({ name, title }) => button(title, () => open({ sample: name }), { title: `sample:${name}` })));
  $("#open-pasted").onclick = () => open({ text: $("#pasted").value });
  $("#choose").onclick = () => $("#chosen").click();
  $("#chosen").onchange = ({ target }) => target.files.length && openFile(target.files[0]).then(() => (target.value = ""));
  addEventListener("paste", (event) => {
    if (work.tab === "open" && !isTyping(event)) open({ text: ($("#pasted").value = event.clipboardData.getData("text")) });
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") openFile(event.dataTransfer.files[0]);
    });
  }
}
