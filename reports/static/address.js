// The address names the step on the board. Stepping rewrites it, and a followed link adds to the history.

class Address {
  /** Browsers limit how often the address may change, which a dragged slider would exceed. */
  rewrite(frame) {
    clearTimeout(this.timer);
    const before = location.hash;
    // Back, or an address typed in the meantime, wins even if its event has not arrived yet.
    this.pending = () => location.hash === before && history.replaceState(null, "", Address.of(frame));
    this.timer = setTimeout(() => this.flush(), 150);
  }

  add(frame) {
    this.flush();
    if (location.hash !== `#${frame.id}`) history.pushState(null, "", Address.of(frame));
  }

  flush() {
    this.pending?.();
    this.pending = null;
  }

  static of(frame) {
    return frame.index ? `#${frame.id}` : location.pathname + location.search;
  }
}
