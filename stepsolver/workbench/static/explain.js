// Explain: the walkthrough and the grade, and the puzzle in forms to keep or to publish.

import { $, button, element, fill, pageAddress, paragraph } from "./dom.js";
import { Lane } from "./server.js";
import { work } from "./work.js";

const solving = new Lane();
const exporting = new Lane();
let explained = null;
let page = null;

function showPage(html) {
  if (page) URL.revokeObjectURL(page);
  page = html && pageAddress(html);
  $("#save-page").disabled = !page;
  fill($("#walkthrough"), page && element("iframe", { src: page, title: "The walkthrough" }));
}

function stopped(message, className) {
  solving.cancel();
  explained = null;
  fill($("#explain-status"), paragraph(message, className), button("Solve again", explain));
}

async function explain() {
  const { text } = work.now;
  if (work.tab !== "explain" || explained === text) return;
  explained = text;
  const [bar, doing] = [element("progress", { ariaLabel: "Candidates gone" }), paragraph("Solving…", "quiet")];
  fill($("#explain-status"), button("Cancel", () => stopped("Cancelled.", "quiet")), bar, doing);
  const { result, error } = await solving.ask("explain", { text }, (progress) => {
    bar.value = progress.share;
    doing.textContent = `Solving: ${progress.doing}…`;
  });
  if (error) stopped(error.message, "fault");
  if (!result) return;
  fill($("#explain-status"), element("b", {}, result.summary));
  showPage(result.page);
}

function download(address, extension) {
  const name = work.view?.title.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, "-").replaceAll(/^-|-$/g, "").slice(0, 60);
  element("a", { href: address, download: `${name || "puzzle"}.${extension}` }).click();
}

const downloadText = (text, extension) => download(URL.createObjectURL(new Blob([text])), extension);

async function exported(to) {
  fill($("#exported"), paragraph("Exporting…", "quiet"));
  const { result, error } = await exporting.ask("export", { text: work.now.text, to });
  if (result || error) fill($("#exported"), error && paragraph(error.message, "fault"));
  return result;
}

async function copyLink() {
  const link = await exported("sudokupad");
  if (!link) return;
  const copied = await navigator.clipboard?.writeText(link.text).then(() => true, () => false);
  const field = element("input", { value: link.text, readOnly: true, ariaLabel: "The SudokuPad link" });
  fill($("#exported"), paragraph(copied ? "The link is copied." : "Copy the link from here."), field, link.warning && paragraph(link.warning, "fault"));
  field.select();
}

export function startExplain() {
  work.on("text", () => {
    solving.cancel();
    exporting.cancel();
    explained = null;
    showPage(null);
    fill($("#exported"));
  });
  work.on("view tab", explain);
  $("#save-page").onclick = () => download(page, "html");
  $("#save-file").onclick = () => downloadText(work.now.text, "toml");
  $("#save-picture").onclick = () => exported("svg").then((picture) => picture && downloadText(picture.text, "svg"));
  $("#copy-link").onclick = copyLink;
}
