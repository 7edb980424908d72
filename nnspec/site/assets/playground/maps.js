// Repaints the maps that views/maps.py drew, in the palettes that it exported.

import { classScores } from "./forward.js";

// Once round a square of the grid, as steps across and down from its top left corner.
const CORNERS = [
  { across: 0, down: 0 },
  { across: 1, down: 0 },
  { across: 1, down: 1 },
  { across: 0, down: 1 },
];

/** The two inputs of every point of the grid, from the top left corner, row by row. */
export function gridOf({ low, high, grid }) {
  const first = new Float64Array(grid * grid);
  const second = new Float64Array(grid * grid);
  for (let n = 0; n < grid * grid; n++) {
    const across = (n % grid) / (grid - 1);
    const down = Math.floor(n / grid) / (grid - 1);
    first[n] = low[0] + across * (high[0] - low[0]);
    second[n] = high[1] - down * (high[1] - low[1]);
  }
  return [first, second];
}

export function paintUnit(map, maps, shading, pass) {
  const { z, a } = pass.at(shading.layer);
  const fromMiddle = a[shading.position].map((value) => value - shading.middle);
  const largest = fromMiddle.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const reach = shading.reach ?? (largest || 1);
  const middleShade = (maps.shades.length - 1) / 2;

  function colourAt(n) {
    const share = fromMiddle[n] / reach || 0; // NaN has the middle's colour
    const level = Math.max(-1, Math.min(1, share));
    return maps.shades[Math.round(middleShade * (1 + level))];
  }
  const bordered = shading.by_sum ? z[shading.position] : fromMiddle;
  paintMap(map, maps.grid, colourAt, [bordered]);
}

export function paintClasses(map, maps, pass) {
  const scores = classScores(pass.at(-1).z);
  const leads = scores.map((_, i) => leadOf(scores, i));

  function colourAt(n) {
    const leader = leads.findIndex((lead) => lead[n] >= 0);
    const winner = Math.max(leader, 0); // none leads where a score is NaN
    return maps.classes[winner % maps.classes.length];
  }
  paintMap(map, maps.grid, colourAt, leads);
}

/** How far class i is ahead of the best other one, at each point. */
function leadOf(scores, i) {
  const others = scores.filter((_, other) => other !== i);
  return scores[i].map((score, n) => {
    const bestOther = others.reduce((best, row) => Math.max(best, row[n]), -Infinity);
    return score - bestOther;
  });
}

/** A border is drawn where any of the `bordered` arrays passes 0. */
function paintMap(map, grid, colourAt, bordered) {
  const pixels = new ImageData(grid, grid);
  for (let n = 0; n < grid * grid; n++) pixels.data.set(colourAt(n), 4 * n);
  const canvas = document.createElement("canvas");
  canvas.width = grid;
  canvas.height = grid;
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(pixels, 0, 0);
  map.querySelector("image").setAttribute("href", canvas.toDataURL());

  const borders = bordered.map((values) => zeroLine(values, grid));
  map.querySelector("path").setAttribute("d", borders.join(""));
}

/** Marching squares: each side of a square that zero crosses gives one end of a stroke. */
function zeroLine(values, grid) {
  const ends = [];
  for (let y = 0; y < grid - 1; y++) {
    for (let x = 0; x < grid - 1; x++) {
      for (let side = 0; side < 4; side++) {
        const end = crossing(values, grid, x, y, side);
        if (end) ends.push(end);
      }
    }
  }
  return ends.map((end, n) => (n % 2 ? ` ${end}` : `M${end}`)).join("");
}

/** Where zero crosses one side of the square at x and y, or null. */
function crossing(values, grid, x, y, side) {
  const from = CORNERS[side];
  const to = CORNERS[(side + 1) % 4];
  const first = values[(y + from.down) * grid + x + from.across];
  const last = values[(y + to.down) * grid + x + to.across];
  const startsAbove = first > 0;
  const endsAbove = last > 0;
  if (startsAbove === endsAbove) return null;
  const share = first / (first - last) || 0;
  const across = x + from.across + share * (to.across - from.across);
  const down = y + from.down + share * (to.down - from.down);
  return `${across.toFixed(1)} ${down.toFixed(1)}`;
}
