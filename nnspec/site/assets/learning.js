// Plays a training run that views/learning.py recorded. Nothing is trained here: a frame is a forward pass.

import { forward } from "./playground/forward.js";
import { gridOf, paintClasses, paintUnit } from "./playground/maps.js";
import { figure, signOf } from "./playground/numbers.js";
import { ignoreSwipes } from "./playground/swipes.js";

const RUN_MS = 8000;

/** Where z = 0, from z over a grid, as `_line` in learning_player.py draws it. */
function lineOf(z, grid, side) {
  const [across, down] = [z[grid - 1], z.at(-grid)].map((end) => (end - z[0]) / side);
  const steepness = Math.hypot(across, down);
  const [cos, sin, far] = [across, down, -z[0]].map((value) => value / steepness);
  const end = (reach) => `${far * cos + reach * sin} ${far * sin - reach * cos}`;
  return steepness ? `M${end(-2 * side)} ${end(2 * side)}` : "";
}

class Learning extends HTMLElement {
  connectedCallback() {
    if (this.run) return;
    this.run = JSON.parse(this.dataset.run);
    const { frames, grids, maps } = this.run;
    this.planes = grids.map((grid) => ({ ...maps, grid, points: gridOf({ ...maps, grid }) }));
    this.largest = Math.max(...frames.flatMap((frame) => frame.slice(2).flat(2).map(Math.abs)));
    this.worst = Math.max(...frames.map(([, error]) => error)) || 1;
    [this.button, this.slider] = this.querySelectorAll("button, input");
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

  seek(at) {
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    this.label(at < this.slider.max ? "play" : "replay");
    this.show(at);
  }

  /** By the clock, so a slow phone skips frames. With reduced motion, only the stills are shown. */
  play() {
    const last = this.run.frames.length - 1;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let [at, before] = [this.at % last, null];
    const from = at;
    const tick = (now) => {
      at += (Math.min(now - (before ?? now), 250) * last) / RUN_MS; // a hidden tab's time does not count
      before = now;
      if (at >= last) return this.seek(last);
      this.show(calm ? Math.max(from, ...this.run.stills.filter((still) => still <= at)) : Math.floor(at));
      this.playing = requestAnimationFrame(tick);
    };
    this.playing = requestAnimationFrame(tick);
    this.label("pause");
  }

  label(action) {
    this.button.dataset.does = action;
    this.button.ariaLabel = this.button.title = this.run.words[action];
  }

  show(at) {
    if (at === this.at) return;
    this.slider.value = this.at = at;
    const { frames, maps, output, words } = this.run;
    const [step, error, ...thetas] = frames[at];
    const layers = this.run.layers.map((layer, j) => ({ ...layer, theta: thetas[j] }));
    const [small, large] = this.planes;
    const [coarse, fine] = this.planes.map(({ points }) => forward(layers, points));
    const all = (selector) => this.querySelectorAll(selector);

    const map = this.querySelector("[data-map]");
    if (output) paintUnit(map, large, output, fine);
    else paintClasses(map, large, fine);
    all("[data-tile]").forEach((tile, n) => paintUnit(tile, small, maps.shadings[n], coarse));
    all(".nn-plot .nn-unit-line").forEach((line, i) =>
      line.setAttribute("d", lineOf(coarse[0].z[i], small.grid, map.getAttribute("width"))),
    );
    const [edges, cells] = [all(".nn-edge"), all("td[data-sign]")];
    thetas.flat(2).forEach((weight, n) => {
      edges[n].dataset.sign = cells[n].dataset.sign = signOf(weight);
      edges[n].style.setProperty("--size", Math.abs(weight) / this.largest);
      cells[n].textContent = weight.toFixed(3).replace("-", "−");
    });
    const text = words.step_and_error.replace("{step}", step.toLocaleString("en"));
    this.slider.ariaValueText = text.replace("{error}", figure(error, 3));
    this.querySelector(".nn-readout").textContent = this.slider.ariaValueText;
    this.querySelector(".nn-track").style.cssText = `--at:${at / this.slider.max};--error:${error / this.worst}`;
  }
}

if (!customElements.get("nn-learning")) customElements.define("nn-learning", Learning);
