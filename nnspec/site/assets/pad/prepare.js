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
    for (let i = 0.5; i < n; i++) {
      for (let j = 0.5; j < n; j++) sum += inkAt((x + i / n) / width, (y + j / n) / height);
    }
    return sum / n ** 2;
  });
}

export function resized(source, width, height) {
  const n = Math.ceil(source.width / width);
  return averaged(width, height, n, (u, v) => at(source, u * source.width, v * source.height));
}

/** How much ink there is, how thick the strokes are, and their place, size and slant; as in pad.py. */
export function measures(source) {
  const { width, height, ink } = source;
  let [sum, x, y, xx, xy, yy, top, bottom, outline] = [0, 0, 0, 0, 0, 0, 1, 0, 0];
  for (let i = 0; i < ink.length; i++) {
    if (!ink[i]) continue;
    const [a, column, row] = [ink[i], i % width, Math.floor(i / width)];
    const [u, v] = [(column + 0.5) / width, (row + 0.5) / height];
    [sum, x, y, xx, xy, yy] = [sum + a, x + a * u, y + a * v, xx + a * u * u, xy + a * u * v, yy + a * v * v];
    if (a >= FAINT) [top, bottom] = [Math.min(top, row / height), (row + 1) / height];
    outline += Math.max(a - at(source, column - 1, row), 0) + Math.max(a - at(source, column, row - 1), 0);
  }
  [x, y] = [x / sum, y / sum];
  // A pixel is a square and not a point, which adds a twelfth of its side squared to each variance.
  xx = xx / sum - x * x + 1 / 12 / width ** 2;
  yy = yy / sum - y * y + 1 / 12 / height ** 2;
  xy = xy / sum - x * y;
  const [tall, wide] = [bottom - top, Math.sqrt(xx - xy ** 2 / yy)];
  return { ink: sum / ink.length, stroke: sum / outline, top, tall, x, y, wide, slant: xy / yy };
}

/** One pixel more of solid ink all round. Steps with and without corners take turns, to keep dots round. */
function thickened(source, corners) {
  return picture(source.width + 2, source.height + 2, (x, y) => {
    let ink = 0;
    for (let i = -1; i <= 1; i++) {
      for (let j = -1; j <= 1; j++) if (corners || !i || !j) ink ||= at(source, x - 1 + i, y - 1 + j);
    }
    return ink;
  });
}

/** Moved, scaled and straightened just enough to bring each measure within its `usual` interval. */
function placed(source, width, height, usual) {
  const from = measures(source);
  const within = (name, value) => Math.min(Math.max(value, usual[name][0]), usual[name][1]);
  const [tall, x, y, slant] = ["tall", "x", "y", "slant"].map((name) => within(name, from[name]));
  const zoom = tall / from.tall;
  const top = within("top", y - (from.y - from.top) * zoom);
  const stretch = Math.min(within("wide", from.wide * zoom) / from.wide, MAX_STRETCH * zoom);
  return averaged(width, height, Math.ceil(WORKING_SIDE / Math.max(width, height)), (u, v) => {
    const down = from.top + (v - top) / zoom - from.y;
    const across = (u - x - slant * down * zoom) / stretch + from.slant * down;
    return at(source, (from.x + across) * source.width, (from.y + down) * source.height);
  });
}

/** The drawing, made to look like the network's own pictures: in their place, and as bold. */
export function tidied(drawing, width, height, usual) {
  const zoom = Math.ceil(WORKING_SIDE / Math.max(width, height));
  let source = resized(drawing, width * zoom, height * zoom);
  source.ink = source.ink.map((ink) => ink >= 0.5);
  if (!source.ink.some(Boolean)) return picture(width, height);
  for (let step = 0; ; step++) {
    const result = placed(source, width, height, usual);
    const { ink, stroke } = measures(result);
    if (step === MAX_THICKENING || (ink >= usual.ink[0] && stroke >= usual.stroke[0])) return result;
    source = thickened(source, step % 2);
  }
}
