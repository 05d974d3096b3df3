// Fingers, mouse and keys, which all move the table's top slide.

/** Keys and the wheel are never let go, so a slide snaps once they have rested this long. */
const REST_MS = 450;

function steer(table) {
  const { canvas } = table;
  const pointers = new Map();
  let isOnHandle = false;
  let resting;

  const topPose = () => table.poses.get(table.top);
  const pointOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.x - box.width / 2, y: event.clientY - box.y - box.height / 2 };
  };
  /** The handle works as a second finger would, with the first on the slide's middle. */
  const grip = () => [...(isOnHandle && pointers.size === 1 ? [topPose()] : []), ...pointers.values()].slice(0, 2);

  function nudge({ x = 0, y = 0, turn = 0, grow = 1 }) {
    const pose = topPose();
    table.move({ x: pose.x + x, y: pose.y + y, turn: pose.turn + turn, size: clamp(pose.size * grow, 0.4, 4) });
    clearTimeout(resting);
    resting = setTimeout(() => table.top && table.letGo(), REST_MS);
  }

  canvas.onpointerdown = (event) => {
    if (!table.top || event.button) return;
    const point = pointOf(event);
    if (!pointers.size) {
      isOnHandle = table.piles.length > 1 && table.isOnHandle(point);
      if (!isOnHandle) table.raise(table.slideAt(point) ?? table.top);
    }
    clearTimeout(resting);
    pointers.set(event.pointerId, point);
    canvas.setPointerCapture(event.pointerId);
  };

  canvas.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    table.move(carried(topPose(), before, grip()));
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    isOnHandle = false;
    if (!pointers.size) table.letGo();
  };

  // A pinch on a touchpad comes as the wheel with Ctrl.
  canvas.addEventListener("wheel", (event) => {
    if (!table.top) return;
    event.preventDefault();
    const amount = clamp(event.deltaY, -20, 20);
    nudge(event.ctrlKey ? { grow: Math.exp(-amount / 300) } : { turn: (amount / 10) * DEGREE });
  }, { passive: false });

  canvas.onkeydown = (event) => {
    // Q and E go by their places on a keyboard that has no Latin letters, such as the Thai.
    const key = (event.key > "z" ? event.code.replace("Key", "") : event.key).toLowerCase();
    const step = event.shiftKey ? 24 : 6;
    const action = {
      arrowleft: () => nudge({ x: -step }),
      arrowright: () => nudge({ x: step }),
      arrowup: () => nudge({ y: -step }),
      arrowdown: () => nudge({ y: step }),
      q: () => nudge({ turn: (-step / 3) * DEGREE }),
      e: () => nudge({ turn: (step / 3) * DEGREE }),
      "+": () => nudge({ grow: 1.03 }),
      "=": () => nudge({ grow: 1.03 }),
      "-": () => nudge({ grow: 1 / 1.03 }),
      " ": () => table.raise(table.poses.keys().next().value),
      enter: () => table.lineUp(),
    }[key];
    if (!action || !table.top || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
}
