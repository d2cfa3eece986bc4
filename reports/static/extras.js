// Comforts that need no player: live cell names and rules, lessons, and pictures for print.

const CELL_NAME = /\b(r\d+c\d+)\b/;
const MOST_PENCILLED_IN_A_CHAPTER = 3;

function markCellNames(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((node) => CELL_NAME.test(node.data) && !node.parentElement.closest("svg"))) {
    const parts = text.data.split(CELL_NAME);
    text.replaceWith(...parts.map((part, at) => (at % 2 ? html("span", { className: "cell" }, part) : part)));
  }
}

function lightWhatIsHovered(path, board) {
  document.addEventListener("mouseover", ({ target }) => {
    board.point(target.matches(".cell") ? path.cellNamed(target.textContent) : undefined);
    const clues = target.closest("[data-clues]")?.dataset.clues;
    board.cite(clues ? clues.split(" ").map(Number) : undefined);
  });
}

function openLessons() {
  const dialog = $("#lesson");
  document.addEventListener("click", (event) => {
    if (event.target === dialog) dialog.close();
    const link = event.target.closest('a[href^="#t-"]');
    if (!link) return;
    event.preventDefault();
    const entry = document.getElementById(link.getAttribute("href").slice(1));
    $("h2", dialog).textContent = $("b", entry).textContent;
    $("p", dialog).textContent = $("p", entry).textContent;
    dialog.showModal();
  });
}

/** Each chapter's picture is a copy of the board, so the file holds the clues only once. */
function drawChapters(path, board) {
  for (const figure of $$(".chapter figure")) {
    const { first, last } = figure.closest(".chapter").dataset;
    const draw = () => {
      const picture = new Board(path, figure.appendChild(board.element.cloneNode(true)));
      picture.draw(path.outcome(Number(first), Number(last)), MOST_PENCILLED_IN_A_CHAPTER);
      picture.element.setAttribute("aria-label", `The grid after step ${last}`);
    };
    const spoiler = figure.closest(".spoiler");
    if (spoiler) spoiler.addEventListener("toggle", draw, { once: true });
    else draw();
  }
}

/** Paper cannot be stepped through: it gets the bare puzzle, and every fold open but those that hide the solution. */
function preparePrint(path, board) {
  let undo = [];
  addEventListener("beforeprint", () => {
    const shown = board.frame;
    const folds = $$("main details:not([open], #solution, .spoiler)");
    board.draw(path.frames[0], 0);
    for (const fold of folds) fold.open = true;
    undo = [...folds.map((fold) => () => (fold.open = false)), () => board.draw(shown, pencil())];
  });
  addEventListener("afterprint", () => undo.splice(0).forEach((action) => action()));
}
