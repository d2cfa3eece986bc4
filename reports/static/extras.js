// Comforts that need no player: live cell names and rules, lessons, and pictures for print.

const CELL_NAME = /\b(r\d+c\d+)\b/;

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

/** Paper cannot be stepped through: it gets the bare puzzle, a picture for each key step, and every fold open. */
function preparePrint(path, board) {
  let undo = [];
  addEventListener("beforeprint", () => {
    const shown = board.frame;
    const folds = $$("main details:not([open], #solution)");
    const pictures = $$("#key-steps .number").map((link) => {
      board.draw(path.byId.get(link.getAttribute("href").slice(1)), pencil());
      return link.parentElement.appendChild(board.element.cloneNode(true));
    });
    board.draw(path.frames[0], 0);
    for (const fold of folds) fold.open = true;
    undo = [
      ...folds.map((fold) => () => (fold.open = false)),
      ...pictures.map((picture) => () => picture.remove()),
      () => board.draw(shown, pencil()),
    ];
  });
  addEventListener("afterprint", () => undo.splice(0).forEach((action) => action()));
}
