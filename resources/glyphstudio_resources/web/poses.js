// Where a slide lies: its middle in CSS pixels from the table's, its turn in radians, and its size.

const HOME = { x: 0, y: 0, turn: 0, size: 1 };
const DEGREE = Math.PI / 180;
/** A slide that is let go this near to another snaps to it. Any finger can do as well. */
const NEAR = { pixels: 18, turn: 7 * DEGREE, size: 0.1 };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const shortest = (turn) => Math.atan2(Math.sin(turn), Math.cos(turn));
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const isSame = (a, b) => Object.keys(HOME).every((key) => a[key] === b[key]);

function isNear(a, b) {
  return (
    distance(a, b) < NEAR.pixels &&
    Math.abs(shortest(a.turn - b.turn)) < NEAR.turn &&
    Math.abs(Math.log(a.size / b.size)) < NEAR.size
  );
}

function between(start, end, share) {
  const mix = (key) => start[key] + share * (end[key] - start[key]);
  const turn = start.turn + share * shortest(end.turn - start.turn);
  return { x: mix("x"), y: mix("y"), turn, size: mix("size") };
}

/** Where a point of a slide, measured from its middle, lies on the table. */
function onTable(pose, { x, y }) {
  const [cos, sin] = [pose.size * Math.cos(pose.turn), pose.size * Math.sin(pose.turn)];
  return { x: pose.x + x * cos - y * sin, y: pose.y + x * sin + y * cos };
}

function onSlide(pose, { x, y }) {
  return onTable({ ...HOME, turn: -pose.turn, size: 1 / pose.size }, { x: x - pose.x, y: y - pose.y });
}

/** The pose of a slide that is held at one point or two, once those have moved. */
function carried(pose, from, to) {
  const moved = { ...pose, x: to[0].x, y: to[0].y };
  if (from.length > 1) {
    moved.turn += bearing(...to) - bearing(...from);
    moved.size = clamp((pose.size * distance(...to)) / (distance(...from) || 1), 0.4, 4);
  }
  const held = onSlide(pose, from[0]);
  return { ...moved, ...onTable(moved, { x: -held.x, y: -held.y }) };
}
