// From a drawing to a network's input. A picture is { width, height, ink }, with ink from 0 to 1, row by row.

const WORKING_SIDE = 80; // a drawing is shrunk to about this before it is tidied
const MAX_THICKENING = 12; // in pixels of that size
const FAINT = 0.25; // less ink than this does not count as the top or the bottom
const MAX_STRETCH = 1.5; // or the wobble in a 1 would be stretched into a 3

export function picture(width, height, inkAt = () => 0) {
  const ink = new Float64Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) ink[y * width + x] = inkAt(x, y);
  return { width, height, ink };
}

export function at({ width, height, ink }, x, y) {
  return x >= 0 && x < width && y >= 0 && y < height ? ink[Math.floor(y) * width + Math.floor(x)] : 0;
}

/** Each pixel is the mean of n × n points. `inkAt` takes shares of the width and of the height. */
function averaged(width, height, n, inkAt) {
  return picture(width, height, (x, y) => {
    let sum = 0;
    for (let i = 0.5; i < n; i++) for (let j = 0.5; j < n; j++) sum += inkAt((x + i / n) / width, (y + j / n) / height);
    return sum / n ** 2;
  });
}

export function resized(source, width, height) {
  const n = Math.ceil(source.width / width);
  return averaged(width, height, n, (u, v) => at(source, u * source.width, v * source.height));
}

/** The share of ink, and its top, bottom, middle, width and slant, in shares of the sides; as in pad.py. */
export function measures({ width, height, ink }) {
  let [sum, x, y, xx, xy, yy, top, bottom] = [0, 0, 0, 0, 0, 0, 1, 0];
  for (let i = 0; i < ink.length; i++) {
    if (!ink[i]) continue;
    const [a, row] = [ink[i], Math.floor(i / width)];
    const [u, v] = [((i % width) + 0.5) / width, (row + 0.5) / height];
    [sum, x, y, xx, xy, yy] = [sum + a, x + a * u, y + a * v, xx + a * u * u, xy + a * u * v, yy + a * v * v];
    if (a >= FAINT) [top, bottom] = [Math.min(top, row / height), (row + 1) / height];
  }
  [x, y] = [x / sum, y / sum];
  // A pixel is a square and not a point, which adds a twelfth of its side squared to each variance.
  xx = xx / sum - x * x + 1 / 12 / width ** 2;
  yy = yy / sum - y * y + 1 / 12 / height ** 2;
  xy = xy / sum - x * y;
  return { ink: sum / ink.length, top, bottom, x, y, wide: Math.sqrt(xx - xy ** 2 / yy), slant: xy / yy };
}

/** One pixel more all round. Steps with and without the corners take turns, to keep a dot round. */
function thickened(source, corners) {
  return picture(source.width + 2, source.height + 2, (x, y) => {
    let most = 0;
    for (let i = -1; i <= 1; i++)
      for (let j = -1; j <= 1; j++) if (corners || !i || !j) most = Math.max(most, at(source, x - 1 + i, y - 1 + j));
    return most;
  });
}

/** Moved, scaled and straightened, no more than it takes to bring each measure within its `usual` interval. */
function placed(source, width, height, usual) {
  const from = measures(source);
  const within = (name, value) => Math.min(Math.max(value, usual[name][0]), usual[name][1]);
  const [top, bottom, x, slant] = ["top", "bottom", "x", "slant"].map((name) => within(name, from[name]));
  const zoom = (bottom - top) / (from.bottom - from.top);
  const stretch = Math.min(within("wide", from.wide * zoom) / from.wide, MAX_STRETCH * zoom);
  return averaged(width, height, Math.ceil(WORKING_SIDE / Math.max(width, height)), (u, v) => {
    const down = from.top + (v - top) / zoom - from.y;
    const across = (u - x - slant * down * zoom) / stretch + from.slant * down;
    return at(source, (from.x + across) * source.width, (from.y + down) * source.height);
  });
}

/** The drawing, made to look like the network's own pictures: in their place, and with as much ink. */
export function tidied(drawing, width, height, usual) {
  const zoom = Math.ceil(WORKING_SIDE / Math.max(width, height));
  let source = resized(drawing, width * zoom, height * zoom);
  source.ink = source.ink.map((ink) => ink >= 0.5);
  if (!source.ink.some(Boolean)) return picture(width, height);
  for (let step = 0; ; step++) {
    const result = placed(source, width, height, usual);
    if (step === MAX_THICKENING || measures(result).ink >= usual.ink[0]) return result;
    source = thickened(source, step % 2);
  }
}
