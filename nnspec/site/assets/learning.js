// Plays a training run that fit/learning_player.py recorded.
// Nothing is trained here: a frame is a forward pass.

import { forward } from "./playground/forward.js";
import { gridOf, paintClasses, paintUnit } from "./playground/maps.js";
import { figure, signOf } from "./playground/numbers.js";
import { ignoreSwipes } from "./playground/swipes.js";

const RUN_MS = 8000;
const LONGEST_TICK_MS = 250; // so that the time of a hidden tab does not count

/** Where z = 0, from z over a grid, as `_line` in learning_player.py draws it. */
function lineOf(z, grid, side) {
  const topLeft = z[0];
  const slopeAcross = (z[grid - 1] - topLeft) / side;
  const slopeDown = (z.at(-grid) - topLeft) / side;
  const steepness = Math.hypot(slopeAcross, slopeDown);
  if (!steepness) return "";
  // Go straight from the top left corner to the line, and draw far along it both ways.
  const cos = slopeAcross / steepness;
  const sin = slopeDown / steepness;
  const distance = -topLeft / steepness;
  const x = distance * cos;
  const y = distance * sin;
  const reach = 2 * side;
  return `M${x - reach * sin} ${y + reach * cos} ${x + reach * sin} ${y - reach * cos}`;
}

function planeOf(maps, grid) {
  const plane = { ...maps, grid };
  return { ...plane, points: gridOf(plane) };
}

class Learning extends HTMLElement {
  connectedCallback() {
    if (this.run) return;
    this.run = JSON.parse(this.dataset.run);
    const { frames, grids, maps } = this.run;
    this.frames = frames.map(([step, error, ...thetas]) => ({ step, error, thetas }));
    this.last = frames.length - 1;
    this.tilePlane = planeOf(maps, grids[0]);
    this.mapPlane = planeOf(maps, grids[1]);

    const weights = this.frames.flatMap(({ thetas }) => thetas.flat(2));
    this.largestWeight = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
    this.worstError = Math.max(...this.frames.map(({ error }) => error)) || 1;

    this.button = this.querySelector("button");
    this.slider = this.querySelector("input");
    this.button.onclick = () => (this.playing ? this.seek(this.at) : this.play());
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.slider.onkeydown = (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      this.button.click();
    };
    ignoreSwipes(this);
    this.seek(0);
  }

  /** Stops at this frame. */
  seek(at) {
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    this.label(at < this.last ? "play" : "replay");
    this.show(at);
  }

  /** By the clock, so a slow phone skips frames. With reduced motion, only the stills are shown. */
  play() {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const from = this.at < this.last ? this.at : 0;
    let at = from;
    let before = null;
    const tick = (now) => {
      const passed = Math.min(now - (before ?? now), LONGEST_TICK_MS);
      before = now;
      at += (passed * this.last) / RUN_MS;
      if (at >= this.last) {
        this.seek(this.last);
        return;
      }
      const stillsPassed = this.run.stills.filter((still) => still <= at);
      this.show(isCalm ? Math.max(from, ...stillsPassed) : Math.floor(at));
      this.playing = requestAnimationFrame(tick);
    };
    this.playing = requestAnimationFrame(tick);
    this.label("pause");
  }

  label(action) {
    this.button.dataset.does = action;
    this.button.title = this.run.words[action];
    this.button.ariaLabel = this.run.words[action];
  }

  show(at) {
    if (at === this.at) return;
    this.at = at;
    const { thetas } = this.frames[at];
    this.showMaps(this.run.layers.map((layer, j) => ({ ...layer, theta: thetas[j] })));
    this.showWeights(thetas.flat(2));
    this.showTimeline(at);
  }

  showMaps(layers) {
    const { tilePlane, mapPlane } = this;
    const { output, maps } = this.run;
    const map = this.querySelector("[data-map]");
    const fine = forward(layers, mapPlane.points);
    if (output) paintUnit(map, mapPlane, output, fine);
    else paintClasses(map, mapPlane, fine);

    const coarse = forward(layers, tilePlane.points);
    this.querySelectorAll("[data-tile]").forEach((tile, n) => {
      paintUnit(tile, tilePlane, maps.shadings[n], coarse);
    });
    this.querySelectorAll(".nn-plot .nn-unit-line").forEach((line, i) => {
      line.setAttribute("d", lineOf(coarse[0].z[i], tilePlane.grid, maps.side));
    });
  }

  showWeights(weights) {
    const edges = this.querySelectorAll(".nn-edge");
    const cells = this.querySelectorAll("td[data-sign]");
    weights.forEach((weight, n) => {
      edges[n].dataset.sign = signOf(weight);
      edges[n].style.setProperty("--size", Math.abs(weight) / this.largestWeight);
      cells[n].dataset.sign = signOf(weight);
      cells[n].textContent = weight.toFixed(3).replace("-", "−");
    });
  }

  showTimeline(at) {
    const { step, error } = this.frames[at];
    const readout = this.run.words.step_and_error
      .replace("{step}", step.toLocaleString("en"))
      .replace("{error}", figure(error, 3));
    this.slider.value = at;
    this.slider.ariaValueText = readout;
    this.querySelector(".nn-readout").textContent = readout;
    const track = this.querySelector(".nn-track");
    track.style.setProperty("--at", at / this.last);
    track.style.setProperty("--error", error / this.worstError);
  }
}

if (!customElements.get("nn-learning")) customElements.define("nn-learning", Learning);
