// Moving along the path, and keeping the board, caption, list, plot and address in step.

const sideBySide = () => getComputedStyle($("#stage")).position === "sticky";
const pencil = () => Number($("#pencil").value);
const trialOf = (frame) => $(":scope > details", frame.item);

function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

class Player {
  constructor(path, board) {
    this.path = path;
    this.board = board;
    this.frame = path.frames[0];
    /** While a "why?" is open, the steps that it shows. */
    this.only = null;
    this.unfolded = [];
    this.address = new Address();
    this.bars = $$("#plot a");
  }

  /** Stepping enters a trial only when it is open in the list. */
  reachable(frame) {
    if (frame.parent) return trialOf(frame.parent).open && this.reachable(frame.parent);
    return !this.only || this.only.has(frame);
  }

  neighbour(direction, wanted = () => true) {
    const { frames } = this.path;
    const ahead = direction > 0 ? frames.slice(this.frame.index + 1) : frames.slice(0, this.frame.index).reverse();
    return ahead.find((frame) => this.reachable(frame) && wanted(frame));
  }

  keyStep(direction) {
    return this.neighbour(direction, (frame) => frame.item && $(":scope > h3 .key", frame.item));
  }

  enterTrial() {
    this.go(this.frame.inner[0]);
    $("#next").focus({ preventScroll: true });
  }

  leaveTrial() {
    const { parent } = this.frame;
    trialOf(parent).open = false;
    this.go(parent);
    $("#next").focus({ preventScroll: true });
  }

  /** Show a frame. With `follow`, the list scrolls to it when it stands beside the board. */
  go(frame, follow = true) {
    if (!frame) return;
    this.frame = frame;
    for (let outer = frame.parent; outer; outer = outer.parent) trialOf(outer).open = true;
    if (follow && sideBySide()) this.unfold(frame.top.item);
    this.refresh();
    if (follow && sideBySide()) frame.item?.firstElementChild.scrollIntoView({ block: "nearest" });
    if (!frame.index && follow && sideBySide()) scrollTo(0, 0);
    this.address.rewrite(frame);
  }

  /** Open the chapter and the routine run that hold an item, for as long as the player is in them. */
  unfold(item) {
    const around = $$(".fold").filter((fold) => fold.contains(item ?? null));
    const left = this.only ? [] : this.unfolded.filter((fold) => !around.includes(fold));
    for (const fold of left) fold.open = false;
    this.unfolded = [...this.unfolded.filter((fold) => fold.open), ...around.filter((fold) => !fold.open)];
    for (const fold of around) fold.open = true;
  }

  refresh() {
    const { frame } = this;
    this.board.draw(frame, pencil());
    for (const old of $$("[aria-current]")) old.removeAttribute("aria-current");
    for (const mark of [frame.item, this.bars[frame.top.number - 1]]) mark?.setAttribute("aria-current", "step");
    $("#slider").value = frame.top.number;
    $("#previous").ariaDisabled = !this.neighbour(-1);
    $("#next").ariaDisabled = !this.neighbour(1);
    $("#next-key").ariaDisabled = !this.keyStep(1);
    $("#stage").classList.toggle("supposing", Boolean(frame.parent));
    $("#caption").replaceChildren(...this.caption(frame));
    $("#caption").scrollTop = 0;
  }

  *caption(frame) {
    if (!frame.item) {
      yield $(frame.index ? "#closing-caption" : "#opening-caption").content.cloneNode(true);
      return;
    }
    const copy = (selector, from = frame) => $(`:scope > ${selector}`, from.item).cloneNode(true);
    const total = frame.parent ? "" : ` of ${this.path.tops.length - 2}`;
    const place = html("a", { className: "place", href: `#${frame.id}`, title: "Link to this step" }, `${frame.number}${total}`);
    const heading = frame.parent ? html("h3", {}, "Only supposing") : copy("h3");
    heading.prepend(place);
    if (frame.inner.length) heading.append(html("button", { id: "enter", onclick: () => this.enterTrial() }, "Follow it"));
    if (frame.parent) heading.append(html("button", { id: "leave", onclick: () => this.leaveTrial() }, "Leave"));
    yield heading;
    for (const assumed of this.path.suppositions(frame)) {
      if (assumed !== frame) yield Object.assign(copy("p", assumed), { className: "supposition" });
    }
    yield Object.assign(copy("p"), { className: frame.kind });
  }
}
