// The light table: slides that lie on each other, snap together, and are drawn without moiré.

const COLOURS = ["#0067a5", "#b84a00", "#007a59", "#a3467f", "#6b53b8", "#7a6400"];
const GLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 260;
/** In CSS pixels: the frame round a slide, the strip for its name, and its handle's radius. */
const [EDGE, STRIP, HANDLE] = [3, 20, 13];
/** How much of the table a slide takes while there are others to move about. */
const APART = 0.75;

const colourOf = (number) => COLOURS[(number - 1) % COLOURS.length];

class Table {
  /** From the bottom slide's number to the top one's, which is the one that moves. */
  poses = new Map();
  #slides = new Map();
  #pictures = new Map();
  #zoom = 1;
  #glide = null;
  #frame = 0;

  constructor(canvas, labelOf, changed) {
    Object.assign(this, { canvas, labelOf, changed });
    new ResizeObserver(() => this.#paint()).observe(canvas);
  }

  get top() {
    return [...this.poses.keys()].at(-1);
  }

  /** Lists of the slides that lie exactly on each other, from the bottom. */
  get piles() {
    const piles = [];
    for (const [number, pose] of this.poses) {
      const index = piles.findIndex(([other]) => isSame(this.poses.get(other), pose));
      piles.push([...(index < 0 ? [] : piles.splice(index, 1)[0]), number]);
    }
    return piles;
  }

  /** The slides of one page, by number. Any that it lacks keep their places, unseen. */
  show(slides) {
    this.#slides = slides;
    this.#pictures.clear();
    this.#paint();
  }

  /** A slide that joins others lands askew, each in another direction. */
  lay(number) {
    const askew = this.#askew(0.3 + 2.4 * (this.poses.size - 1));
    this.#arrange([...this.poses, [number, this.poses.size ? askew : HOME]]);
  }

  takeOff(number) {
    this.#arrange([...this.poses].filter(([other]) => other !== number));
  }

  lineUp() {
    this.#arrange([...this.poses.keys()].map((number) => [number, HOME]));
  }

  scatter() {
    const [first, step] = [7 * Math.random(), (2 * Math.PI) / this.poses.size];
    this.#arrange([...this.poses.keys()].map((number, n) => [number, this.#askew(first + n * step)]));
  }

  raise(number) {
    const pose = this.poses.get(number);
    this.poses.delete(number);
    this.poses.set(number, pose);
    this.#paint();
  }

  /** The top slide's middle stays on the table, so that it cannot be lost. */
  move(pose) {
    const [right, bottom] = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
    const place = { x: clamp(pose.x, -right, right), y: clamp(pose.y, -bottom, bottom) };
    this.poses.set(this.top, { ...pose, ...place });
    this.#glide = null;
    this.#paint();
    this.changed();
  }

  /** Snap the top slide to one that it nearly fits. Once all fit, they come upright and large. */
  letGo() {
    const pose = this.poses.get(this.top);
    const others = [...this.poses.values()].slice(0, -1);
    const target = others.findLast((other) => isNear(other, pose));
    if (target && others.every((other) => isSame(other, target))) this.lineUp();
    else this.#arrange([...this.poses, [this.top, target ?? pose]]);
  }

  slideAt(point) {
    const { x, y } = this.#corner;
    return [...this.poses.keys()].findLast((number) => {
      const place = onSlide(this.poses.get(number), point);
      return Math.abs(place.x) <= x + EDGE && Math.abs(place.y) <= y + STRIP;
    });
  }

  isOnHandle(point) {
    return distance(point, onTable(this.poses.get(this.top), this.#corner)) < 2 * HANDLE;
  }

  passesLight(pile) {
    return this.#toner(pile).includes(0);
  }

  get #any() {
    return this.#slides.values().next().value;
  }

  /** Of the cells, at the bottom right, from a slide's middle. */
  get #corner() {
    const half = this.#cell(this.#zoom) / devicePixelRatio / 2;
    return { x: half * this.#any.columns, y: half * this.#any.rows };
  }

  /** The device's pixels to a cell: a whole number, unless that wastes much of the table. */
  #cell(zoom) {
    const across = (this.canvas.clientWidth - 2 * HANDLE) / this.#any.columns;
    const down = (this.canvas.clientHeight - 2 * STRIP - 8) / this.#any.rows;
    const most = zoom * devicePixelRatio * Math.min(across, down);
    return Math.floor(most) > 0.8 * most ? Math.floor(most) : most;
  }

  #askew(direction) {
    const reach = 0.14 * Math.min(this.canvas.clientWidth, this.canvas.clientHeight);
    const turn = -Math.sign(Math.cos(direction)) * (9 + 6 * Math.random());
    return { x: reach * Math.cos(direction), y: (reach / 3) * Math.sin(direction), turn: turn * DEGREE, size: 1 };
  }

  /** A glide is only drawn: the poses change at once. */
  #arrange(poses) {
    this.#glide = { poses: this.poses, zoom: this.#zoom, start: performance.now() };
    this.poses = new Map(poses);
    this.#zoom = this.piles.length > 1 ? APART : 1;
    this.#paint();
    this.changed();
  }

  #toner(pile) {
    const layers = pile.map((number) => this.#slides.get(number).toner);
    return layers.reduce((stack, layer) => stack.map((cell, n) => cell | layer[n]));
  }

  /** A pile is stacked cell by cell before it is scaled, or light would leak at every cell's edge.
   * It is enlarged by a whole number, so that smoothing then touches only those edges. */
  #picture(pile, cell) {
    const { rows, columns } = this.#any;
    const times = clamp(Math.ceil(cell), 1, Math.ceil(2048 / Math.max(rows, columns)));
    const key = `${[...pile].sort()} x ${times}`;
    if (!this.#pictures.has(key)) {
      const cells = new ImageData(columns, rows);
      this.#toner(pile).forEach((toner, n) => (cells.data[4 * n + 3] = 255 * toner));
      const [small, large] = [newContext(columns, rows), newContext(times * columns, times * rows)];
      small.putImageData(cells, 0, 0);
      large.imageSmoothingEnabled = false;
      large.drawImage(small.canvas, 0, 0, times * columns, times * rows);
      if (this.#pictures.size > 3 * this.poses.size) this.#pictures.clear();
      this.#pictures.set(key, large.canvas);
    }
    return this.#pictures.get(key);
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#any && this.#draw());
  }

  #draw() {
    const { canvas } = this;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const time = this.#glide ? (performance.now() - this.#glide.start) / GLIDE_MS : 1;
    const share = time < 1 ? 1 - (1 - time) ** 3 : 1;
    const [rest, pen] = [this.#cell(this.#zoom), canvas.getContext("2d")];
    const cell = share < 1 ? rest + (1 - share) * (this.#cell(this.#glide.zoom) - rest) : rest;
    const [width, height] = [cell * this.#any.columns, cell * this.#any.rows];
    const piles = share < 1 ? [...this.poses.keys()].map((number) => [number]) : this.piles;
    const seen = piles.map((pile) => pile.filter((n) => this.#slides.has(n))).filter((pile) => pile.length);

    /** To the top left corner of the cells, on a whole pixel. */
    const moveTo = ([number]) => {
      const end = this.poses.get(number);
      const pose = share < 1 ? between(this.#glide.poses.get(number) ?? end, end, share) : end;
      const [x, y] = [pose.x * devicePixelRatio, pose.y * devicePixelRatio];
      pen.setTransform(1, 0, 0, 1, Math.round(canvas.width / 2 + x), Math.round(canvas.height / 2 + y));
      pen.rotate(pose.turn);
      pen.scale(pose.size, pose.size);
      pen.translate(-Math.round(width / 2), -Math.round(height / 2));
    };
    pen.imageSmoothingQuality = cell < 1 ? "high" : "low";
    for (const pile of seen) {
      moveTo(pile);
      pen.drawImage(this.#picture(pile, rest), 0, 0, width, height);
    }
    for (const pile of seen) {
      moveTo(pile);
      pen.scale(devicePixelRatio, devicePixelRatio);
      this.#drawFrame(pen, pile, width / devicePixelRatio, height / devicePixelRatio);
    }
    canvas.ariaBusy = share < 1;
    if (share < 1) this.#paint();
  }

  /** The names along the top show which way is up. */
  #drawFrame(pen, pile, width, height) {
    const room = (width + 2 * EDGE) / pile.length;
    pen.strokeStyle = colourOf(pile.at(-1));
    pen.lineWidth = EDGE;
    pen.strokeRect(-EDGE / 2, -EDGE / 2, width + EDGE, height + EDGE);
    pen.font = "600 13px system-ui, sans-serif";
    pile.forEach((number, n) => {
      pen.fillStyle = colourOf(number);
      pen.fillRect(n * room - EDGE, -STRIP, room, STRIP);
      pen.fillStyle = "#fff";
      pen.fillText(this.labelOf(number), n * room + 3, -6, room - 12);
    });
    if (pile.includes(this.top) && this.piles.length > 1) {
      pen.beginPath();
      pen.arc(width, height, HANDLE - EDGE, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  }
}

function newContext(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}
