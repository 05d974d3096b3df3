// Reading slides from their codes. printing/slide_codes.py writes them, and gives the format.

const MOST_CELLS = 2 ** 24;

/** A slide for each code in a text, or null for one that is damaged. */
function slidesIn(text) {
  const codes = text.replace(/\s/g, "").matchAll(/GlyphStudio\[([^[\]]*)/g);
  return Promise.all([...codes].map(([, letters]) => decode(letters).catch(() => null)));
}

async function decode(letters) {
  const stream = Uint8Array.from(atob(letters.replace(/[^A-Za-z0-9+/]/g, "")), (c) => c.charCodeAt());
  const bytes = await inflate(stream);
  const end = bytes.indexOf(10);
  const [version, set, number, page, , name, title, rule, , , rows, columns, down, across, patterns] =
    JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  if (version !== 1 || !(rows * columns <= MOST_CELLS)) throw new RangeError("Not a slide");

  const base = Math.max(patterns.length, 2);
  const weights = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => base ** n).filter((w) => w * base <= 256);
  const toner = new Uint8Array(rows * columns).map((_, cell) => {
    const [y, x] = [Math.floor(cell / columns), cell % columns];
    const block = Math.floor(y / down) * (columns / across) + Math.floor(x / across);
    const byte = bytes[end + 1 + Math.floor(block / weights.length)];
    const pattern = patterns[Math.floor(byte / weights[block % weights.length]) % base];
    return (pattern >> ((y % down) * across + (x % across))) & 1;
  });
  return { set, number, page, name, title, rule, rows, columns, toner };
}

/** It fails unless the stream is whole and its checksum is right. */
async function inflate(stream) {
  const reader = new Blob([stream]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= MOST_CELLS; ) {
    const { done, value } = await reader.read();
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  throw new RangeError("Too large");
}

/** Whether these slides are enough. A rule is a count, and then numbers of slides or more rules. */
function allows([needed, ...parts], numbers) {
  const met = parts.filter((part) => (Array.isArray(part) ? allows(part, numbers) : numbers.includes(part)));
  return met.length >= needed;
}
