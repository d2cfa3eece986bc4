// Wiring the controls to the player.

function bindControls(path, board, player, why) {
  const jump = (frame, follow) => {
    if (frame && player.only && !player.only.has(frame.top)) why.close();
    player.go(frame, follow);
  };
  $("#previous").onclick = () => player.go(player.neighbour(-1));
  $("#next").onclick = () => player.go(player.neighbour(1));
  $("#next-key").onclick = () => player.go(player.keyStep(1));
  $("#next-key").hidden = !$("#key-steps");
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
    const elsewhere = event.altKey || event.ctrlKey || event.metaKey || event.target.closest("select, dialog");
    if (elsewhere || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

/** A click on a step, or on a link to one, shows it. So does its address. */
function bindSteps(path, player, jump) {
  const linked = (link) => path.byId.get(link?.getAttribute("href").slice(1));
  const visit = (frame, follow) => {
    jump(frame, follow);
    if (!sideBySide()) $("#stage").scrollIntoView();
  };
  $("main").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    const item = event.target.closest("li");
    if (linked(link)) {
      event.preventDefault();
      visit(linked(link), false);
    } else if (item && !event.target.closest("a, summary") && getSelection().isCollapsed) {
      const frame = path.byItem.get(item) ?? linked($(":scope > .number", item));
      if (frame) visit(frame, false);
    }
  });
  const followAddress = () => {
    const frame = path.byId.get(location.hash.slice(1));
    if (frame) visit(frame, true);
  };
  addEventListener("hashchange", followAddress);
  // On loading, the browser scrolls to the step's text by itself. Ours has to come after.
  if (document.readyState === "complete") followAddress();
  else addEventListener("load", followAddress);
}

const path = new Path(await unpack($("#frames").textContent), $$("#steps li"));
const board = new Board(path, $("#picture svg"));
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
