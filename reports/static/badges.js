// Badges: what is known of a quantity, in whichever part of its cell hides least.

const BADGE_HEIGHT = 11.5;
const SMALL_MARKS = ".dot, .plate, .on-edge, .corner, .tag, .foot";
/** What it costs to cover a unit of area. A badge may hide part of a large digit sooner than a clue's mark. */
const COVERING = { mark: 100, badge: 100, candidate: 6, digit: 1 };

const boxAround = ([x, y], width, height) => ({ x: x - width / 2, y: y - height / 2, width, height });

function overlap(one, other) {
  const shared = (start, length) =>
    Math.max(0, Math.min(one[start] + one[length], other[start] + other[length]) - Math.max(one[start], other[start]));
  return shared("x", "width") * shared("y", "height");
}

/** The centres that a badge of this width may have, best first: the corners, and then further in. */
function seats(centre, width) {
  const [right, down] = [(CELL - width) / 2, (CELL - BADGE_HEIGHT) / 2];
  const corners = (inward, upward) =>
    [[-1, -1], [-1, 1], [1, 1], [1, -1]].map(([x, y]) => shifted(centre, x * (right - inward), y * (down - upward)));
  // A badge that juts out over a corner of the cell can clear the marks on all four of its edges.
  const jutting = Math.min(0, CELL / 2 - 9.5 - width);
  return [[0, 0], [jutting, 0], [0, 9.5], [0, BADGE_HEIGHT], [0, 2 * BADGE_HEIGHT]].flatMap((by) => corners(...by));
}

/** `marks` are the boxes of the clues' small marks, and `writings` the digits and candidates on the board. */
function* placeBadges(badges, geometry, marks, writings) {
  const taken = marks.map((box) => [box, COVERING.mark]);
  for (const text of writings.filter((shape) => shape.matches("text"))) {
    const at = ["x", "y"].map((axis) => Number(text.getAttribute(axis)));
    taken.push(text.matches(".digit") ? [boxAround(at, 22, 30), COVERING.digit] : [boxAround(at, 9, 11), COVERING.candidate]);
  }
  for (const { cell, label, words, role } of badges) {
    const width = 6 + 5.8 * label.length;
    const centre = geometry.centre(cell);
    const near = taken.filter(([box]) => overlap(box, boxAround(centre, CELL + 2 * width, CELL)));
    const cost = (at, rank) => {
      const box = boxAround(at, width, BADGE_HEIGHT);
      const astray = width * BADGE_HEIGHT - overlap(box, boxAround(centre, CELL, CELL));
      return near.reduce((sum, [other, price]) => sum + price * overlap(box, other), rank + 2 * astray);
    };
    const [[, at]] = seats(centre, width).map((seat, rank) => [cost(seat, rank), seat]).sort(([a], [b]) => a - b);
    taken.push([boxAround(at, width, BADGE_HEIGHT), COVERING.badge]);
    const badge = svg("g", `quantity ${role}`, { transform: `translate(${at})` });
    const plate = svg("rect", "", { ...boxAround([0, 0], width, BADGE_HEIGHT), rx: 4 });
    badge.append(svg("title", "", {}, words), plate, writing("", [0, 0], label));
    yield badge;
  }
}
