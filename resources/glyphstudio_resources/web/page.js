// The page: the slides that it has, how more are added, and what it says about them.

const NOTICE_MS = 7000;
/** A keyboard on a screen may paste a line at a time. */
const TYPING_MS = 80;

const element = (id) => document.getElementById(id);
const given = JSON.parse(element("given").textContent);
const say = (key, values) => given.phrases[key].replace(/\{(\w+)\}/g, (slot, name) => values?.[name] ?? slot);

const slides = await slidesIn(given.codes.join(""));
const [own] = slides;
const table = new Table(element("table"), labelOf, describe);
const isPuzzle = slides.some((slide) => slide.number !== own.number);
/** One slide for each page of the message, or for each part of a key that serves several sets. */
const pages = slides.filter((slide) => slide.number === own.number);
let page = own;
let noticeTimer, typingTimer;

function labelOf(number) {
  const { name } = slides.find((slide) => slide.number === number);
  return given.roles[number - 1] ?? `${say("slide", { number })} ${name}`.trim();
}

function areOfOnePage(a, b) {
  return a.set === b.set && a.page === b.page;
}

function onPage() {
  return new Map(slides.filter((slide) => areOfOnePage(slide, page)).map((slide) => [slide.number, slide]));
}

function turnTo(index) {
  page = pages[index];
  element("set").textContent = [page.title, say("set", { code: page.set })].filter(Boolean).join(" · ");
  element("page").textContent = say("page", { page: index + 1, pages: pages.length });
  element("previous").disabled = page === pages[0];
  element("next").disabled = page === pages.at(-1);
  table.show(onPage());
  describe();
}

function welcome(number) {
  const button = document.createElement("button");
  Object.assign(button, { value: number, textContent: labelOf(number), title: say("toggle") });
  button.style.setProperty("--colour", colourOf(number));
  button.onclick = () => (table.poses.has(number) ? table.takeOff(number) : table.lay(number));
  element("slides").append(button);
  table.lay(number);
}

function progress() {
  const here = onPage();
  const areEnough = (numbers) => allows(page.rule, numbers.filter((number) => here.has(number)));
  if (!areEnough([...here.keys()])) return "tooFew";
  if (!areEnough([...table.poses.keys()])) return "putBack";
  const pile = table.piles.find(areEnough);
  if (!pile) return "enough";
  if (table.piles.length > 1) return "inTheWay";
  return table.passesLight(pile.filter((number) => here.has(number))) ? "linedUp" : "noLight";
}

function describe() {
  const [state, status] = [progress(), element("status")];
  if (status.textContent !== say(state)) status.textContent = say(state);
  status.classList.toggle("solved", state === "linedUp");
  if (state === "linedUp") element("notice").hidden = true;
  const buttons = element("slides").children;
  for (const button of buttons) button.setAttribute("aria-pressed", table.poses.has(+button.value));
  element("arranging").hidden = buttons.length < 2;
}

function tell(text, isProblem = false) {
  const notice = element("notice");
  Object.assign(notice, { textContent: text, hidden: false, className: isProblem ? "problem" : "" });
  clearTimeout(noticeTimer);
  if (!isProblem) noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

/** The index of the page that a slide fits, or −1. */
function pageOf(slide) {
  return pages.findIndex((p) => areOfOnePage(p, slide) && p.rows === slide.rows && p.columns === slide.columns);
}

/** Add the slides of this set that a text has, and say how that went. False if none could be read. */
async function add(text) {
  const found = await slidesIn(text);
  const ours = found.filter((slide) => pages.some(({ set }) => set === slide?.set));
  const fitting = ours.filter((slide) => pageOf(slide) >= 0);
  const added = [];
  for (const slide of fitting) {
    const sameHolder = slides.filter((other) => other.number === slide.number);
    if (sameHolder.some((other) => areOfOnePage(other, slide))) continue;
    slides.push(slide);
    added.push(slide);
    if (!sameHolder.length) welcome(slide.number);
  }
  if (added.length) turnTo(pageOf(added[0]));
  const news = [...new Set(added.map((slide) => slide.number))].map((number) => say("added", { number }));
  const isDamaged = found.includes(null) || fitting.length < ours.length;
  if (isDamaged) tell([...news, say("damaged")].join(" "), true);
  else if (added.length) tell(news.join(" "));
  else if (fitting.length) tell(say("already", fitting[0]), true);
  else if (found.length) tell(say("otherSet", { other: found[0].set, code: page.set }), true);
  else tell(say("noCode"), true);
  if (added.length) element("table").focus({ preventScroll: true });
  return found.some(Boolean);
}

async function addFiles(files) {
  await add((await Promise.all([...files].map((file) => file.text().catch(() => "")))).join(""));
}

/** Phones often keep the clipboard from a page that is a file, so there are two ways to fall back. */
async function copyOwnCode() {
  const [box, code] = [element("code"), given.codes.join("\n")];
  try {
    await navigator.clipboard.writeText(code);
  } catch {
    box.value = code;
    box.select();
    if (!document.execCommand("copy")) return tell(say("copyByHand"));
    box.value = "";
  }
  tell(say("copied"));
}

/** What cannot be read stays in the box, since the rest of a code that was split may follow. */
async function readBox(box) {
  const text = box.value;
  if (!text) element("notice").hidden = true;
  else if ((await add(text)) && box.value === text) box.value = "";
}

element("code").oninput = ({ target }) => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(readBox, TYPING_MS, target);
};
element("files").onchange = ({ target }) => addFiles(target.files).then(() => (target.value = ""));
element("open").onclick = () => element("files").click();
element("copy").onclick = copyOwnCode;
element("line-up").onclick = () => table.lineUp();
element("scatter").onclick = () => table.scatter();
element("previous").onclick = () => turnTo(pageOf(page) - 1);
element("next").onclick = () => turnTo(pageOf(page) + 1);
element("table").addEventListener("pointerdown", () => (element("notice").hidden = true));
document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData.getData("text");
  if (clipboardData.files.length) addFiles(clipboardData.files);
  else if (target !== element("code")) add(text);
  else if (text.trim().startsWith("GlyphStudio")) target.value = ""; // of an earlier, damaged try
});
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const { files } = event.dataTransfer;
  if (files.length) addFiles(files);
  else add(event.dataTransfer.getData("text"));
};

if (!isPuzzle) document.title = element("heading").textContent = labelOf(own.number);
element("swapping").hidden = isPuzzle;
element("pages").hidden = pages.length === 1;
steer(table);
turnTo(0);
new Set(slides.map((slide) => slide.number)).forEach(welcome);
if (isPuzzle) table.scatter();
