// Wiring the controls to the player.

function bindControls(path, board, player, why) {
  const jump = (frame, follow) => {
    if (frame && player.only && !player.only.has(frame.top)) why.close(null);
    player.go(frame, follow);
  };
  $("#previous").onclick = () => player.go(player.neighbour(-1));
  $("#next").onclick = () => player.go(player.neighbour(1));
  $("#next-key").onclick = () => player.go(player.keyStep(1));
  $("#next-key").hidden = !$("#steps .key");
  $("#slider").oninput = ({ target }) => jump(path.tops[target.value]);
  $("#pencil").onchange = () => player.refresh();
  $("#why-cell").onchange = ({ target }) => (target.value ? why.ask(Number(target.value)) : why.close());
  $("#why-close").onclick = () => why.close();
  board.element.onclick = (event) => {
    const cell = board.cellUnder(event);
    if (cell !== undefined) why.ask(cell);
  };
  bindKeys(path, player, why, jump);
  bindSteps(path, player, jump);
}

function bindKeys(path, player, why, jump) {
  const move = (direction) => (event) =>
    player.go(event.shiftKey ? player.keyStep(direction) : player.neighbour(direction));
  const actions = {
    ArrowLeft: move(-1),
    ArrowRight: move(1),
    Home: () => jump(path.frames[0]),
    End: () => jump(path.frames.at(-1)),
    Escape: () => (player.frame.parent ? player.leaveTrial() : why.close()),
    t: () => player.enterTrial(),
    T: () => player.enterTrial(),
  };
  document.addEventListener("keydown", (event) => {
    // A drop-down keeps ↑, ↓ and its other keys, but ← and → step wherever the focus is.
    const busy = event.target.closest(event.key.startsWith("Arrow") ? "dialog" : "select, dialog");
    const elsewhere = event.altKey || event.ctrlKey || event.metaKey || busy;
    if (elsewhere || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    // Firefox moves a drop-down's choice even so, unless it loses the focus.
    if (event.target.matches("select")) $("#next").focus({ preventScroll: true });
    actions[event.key](event);
  });
}

/** A click on a step, on a link to one, or on the picture that it ends a chapter with, shows it. So does its address. */
function bindSteps(path, player, jump) {
  const linked = (link) => path.byId.get(link?.getAttribute("href").slice(1));
  const visit = (frame, follow) => {
    jump(frame, follow);
    if (!sideBySide()) $("#stage").scrollIntoView();
  };
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]:not([href^="#t-"])');
    const item = event.target.closest("li");
    if (link) {
      event.preventDefault();
      const frame = linked(link);
      if (!frame) return $(link.getAttribute("href")).scrollIntoView();
      player.address.add(frame);
      visit(frame, Boolean(link.closest("#stage")));
    } else if (event.target.closest(".chapter figure")) {
      visit(path.tops[event.target.closest(".chapter").dataset.last], false);
    } else if (path.byItem.has(item) && !event.target.closest("a, summary") && getSelection().isCollapsed) {
      visit(path.byItem.get(item), false);
    }
  });
  const addressed = () => path.byId.get(location.hash.slice(1));
  addEventListener("hashchange", () => (addressed() ? visit(addressed(), true) : jump(path.frames[0], false)));
  const arrive = () => addressed() && visit(addressed(), true);
  // On loading, the browser scrolls to the step's text by itself. Ours has to come after.
  if (document.readyState === "complete") arrive();
  else addEventListener("load", arrive);
}

const path = new Path(await unpack($("#frames").textContent), $$("#steps li"));
const board = new Board(path, $("#picture svg"));
drawChapters(path, board);
for (const root of $$("#notice, main")) markCellNames(root);
lightWhatIsHovered(path, board);
if ($("#reached")) new Board(path, $("#reached svg")).draw(path.frames.at(-1), Infinity);
if ($("#steps")) {
  const player = new Player(path, board);
  $("#player").hidden = false;
  if ($(".notice.hint") && !location.hash) player.go(path.frames[1], false);
  else player.refresh();
  bindControls(path, board, player, new Why(path, player));
  openLessons();
  preparePrint(path, board);
}
document.body.classList.add("ready");
