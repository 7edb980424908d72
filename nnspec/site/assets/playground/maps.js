// Repaints the maps that views/maps.py drew, in the palettes that it exported.

import { classScores } from "./forward.js";

/** The two inputs of every point of the grid, from the top left corner, row by row. */
export function gridOf({ low, high, grid }) {
  const along = (share) => Float64Array.from({ length: grid * grid }, (_, n) => share(n) / (grid - 1));
  return [
    along((n) => n % grid).map((share) => low[0] + share * (high[0] - low[0])),
    along((n) => Math.floor(n / grid)).map((share) => high[1] - share * (high[1] - low[1])),
  ];
}

export function paintUnit(map, maps, { layer, position, middle, reach, by_sum: bySum }, pass) {
  const a = pass.at(layer).a[position].map((value) => value - middle);
  const fullest = reach ?? (a.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1);
  const steps = (maps.shades.length - 1) / 2;
  const shade = (n) => Math.round(steps * (1 + Math.max(-1, Math.min(1, a[n] / fullest || 0))));
  paint(map, maps.grid, (n) => maps.shades[shade(n)], [bySum ? pass.at(layer).z[position] : a]);
}

export function paintClasses(map, maps, pass) {
  const z = classScores(pass.at(-1).z);
  const best = (n, skipped) =>
    z.reduce((most, row, i) => (i === skipped ? most : Math.max(most, row[n])), -Infinity);
  const leads = z.map((row, i) => row.map((value, n) => value - best(n, i)));
  const winner = (n) =>
    Math.max(
      0,
      leads.findIndex((lead) => lead[n] >= 0),
    );
  paint(map, maps.grid, (n) => maps.classes[winner(n) % maps.classes.length], leads);
}

function paint(map, grid, colourAt, bordered) {
  const pixels = new ImageData(grid, grid);
  for (let n = 0; n < grid * grid; n++) pixels.data.set(colourAt(n), 4 * n);
  const canvas = Object.assign(document.createElement("canvas"), { width: grid, height: grid });
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(pixels, 0, 0);
  map.querySelector("image").setAttribute("href", canvas.toDataURL());
  map.querySelector("path").setAttribute("d", bordered.map((values) => zeroLine(values, grid)).join(""));
}

/** Marching squares: each side of a square that zero crosses gives one end of a stroke. */
function zeroLine(values, grid) {
  const [across, below] = [
    [0, 1, 1, 0, 0],
    [0, 0, 1, 1, 0],
  ];
  const ends = [];
  for (let y = 0; y < grid - 1; y++) {
    for (let x = 0; x < grid - 1; x++) {
      for (let side = 0; side < 4; side++) {
        const from = values[(y + below[side]) * grid + x + across[side]];
        const to = values[(y + below[side + 1]) * grid + x + across[side + 1]];
        if (from > 0 === to > 0) continue;
        const at = (start, steps) =>
          (start + steps[side] + (from / (from - to) || 0) * (steps[side + 1] - steps[side])).toFixed(1);
        ends.push(`${ends.length % 2 ? " " : "M"}${at(x, across)} ${at(y, below)}`);
      }
    }
  }
  return ends.join("");
}
