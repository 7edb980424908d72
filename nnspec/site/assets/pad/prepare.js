// From a drawing to a network's input.
// A picture is { width, height, ink }, with ink from 0 to 1, row by row.

const WORKING_SIDE = 80; // a drawing is shrunk to about this before it is tidied
const MAX_THICKENING = 12; // in pixels of that size
const FAINT = 0.25; // less ink than this does not count as the top or the bottom
const MAX_STRETCH = 1.5; // or the wobble in a 1 would be stretched into a 3

export function picture(width, height, inkAt = () => 0) {
  const ink = new Float64Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) ink[y * width + x] = inkAt(x, y);
  }
  return { width, height, ink };
}

/** The ink at a point. Outside the picture there is none. */
export function at({ width, height, ink }, x, y) {
  const isInside = x >= 0 && x < width && y >= 0 && y < height;
  return isInside ? ink[Math.floor(y) * width + Math.floor(x)] : 0;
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

/** How much ink there is, how thick its strokes are, and their place, size and slant. */
export function measures(source) {
  // As `measures` in data/habits.py. Places are shares of the width and of the height.
  const { width, height, ink } = source;
  const sums = { ink: 0, x: 0, y: 0, xx: 0, xy: 0, yy: 0, outline: 0 };
  let top = 1;
  let bottom = 0;
  for (let i = 0; i < ink.length; i++) {
    const amount = ink[i];
    if (!amount) continue;
    const column = i % width;
    const row = Math.floor(i / width);
    const u = (column + 0.5) / width;
    const v = (row + 0.5) / height;
    sums.ink += amount;
    sums.x += amount * u;
    sums.y += amount * v;
    sums.xx += amount * u * u;
    sums.xy += amount * u * v;
    sums.yy += amount * v * v;
    const riseFromLeft = Math.max(amount - at(source, column - 1, row), 0);
    const riseFromAbove = Math.max(amount - at(source, column, row - 1), 0);
    sums.outline += riseFromLeft + riseFromAbove;
    if (amount >= FAINT) {
      top = Math.min(top, row / height);
      bottom = (row + 1) / height;
    }
  }
  const x = sums.x / sums.ink;
  const y = sums.y / sums.ink;
  // A pixel is a square and not a point, which adds a twelfth of its side squared to each variance.
  const varianceAcross = sums.xx / sums.ink - x * x + 1 / 12 / width ** 2;
  const varianceDown = sums.yy / sums.ink - y * y + 1 / 12 / height ** 2;
  const covariance = sums.xy / sums.ink - x * y;
  return {
    ink: sums.ink / ink.length,
    stroke: sums.ink / sums.outline,
    top,
    tall: bottom - top,
    x,
    y,
    wide: Math.sqrt(varianceAcross - covariance ** 2 / varianceDown),
    slant: covariance / varianceDown,
  };
}

/** One pixel more of solid ink all round, with or without the diagonal neighbours. */
function thickened(source, withCorners) {
  return picture(source.width + 2, source.height + 2, (x, y) => {
    for (let i = -1; i <= 1; i++) {
      for (let j = -1; j <= 1; j++) {
        const isCorner = i !== 0 && j !== 0;
        if (isCorner && !withCorners) continue;
        if (at(source, x - 1 + i, y - 1 + j)) return 1;
      }
    }
    return 0;
  });
}

/** How many working pixels go along one pixel of the network's picture. */
function workingZoom(width, height) {
  return Math.ceil(WORKING_SIDE / Math.max(width, height));
}

/** Moved, scaled and straightened just enough to bring each measure within its `usual` interval. */
function placed(source, width, height, usual) {
  function madeUsual(name, value) {
    const [least, most] = usual[name];
    return Math.min(Math.max(value, least), most);
  }
  const from = measures(source);
  const x = madeUsual("x", from.x);
  const y = madeUsual("y", from.y);
  const slant = madeUsual("slant", from.slant);
  const zoom = madeUsual("tall", from.tall) / from.tall;
  const top = madeUsual("top", y - (from.y - from.top) * zoom);
  const wide = madeUsual("wide", from.wide * zoom);
  const stretch = Math.min(wide / from.wide, MAX_STRETCH * zoom);

  return averaged(width, height, workingZoom(width, height), (u, v) => {
    // Where this point lies in the source, from the centre of its ink.
    const down = from.top + (v - top) / zoom - from.y;
    const across = (u - x - slant * down * zoom) / stretch + from.slant * down;
    return at(source, (from.x + across) * source.width, (from.y + down) * source.height);
  });
}

/** The drawing, made to look like the network's own pictures: in their place, and as bold. */
export function tidied(drawing, width, height, usual) {
  const zoom = workingZoom(width, height);
  let source = resized(drawing, width * zoom, height * zoom);
  source.ink = source.ink.map((ink) => (ink >= 0.5 ? 1 : 0));
  if (!source.ink.some(Boolean)) return picture(width, height);

  let result = placed(source, width, height, usual);
  for (let step = 0; step < MAX_THICKENING && !isBoldEnough(result, usual); step++) {
    const withCorners = step % 2 === 1; // by turns, which keeps a dot round
    source = thickened(source, withCorners);
    result = placed(source, width, height, usual);
  }
  return result;
}

function isBoldEnough(small, usual) {
  const { ink, stroke } = measures(small);
  return ink >= usual.ink[0] && stroke >= usual.stroke[0];
}
