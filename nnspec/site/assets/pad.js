// <nn-pad>: what the reader draws goes through the network. views/pad.py writes the markup and the model.

import { at, picture, resized, tidied } from "./pad/prepare.js";
import { paint, Sheet } from "./pad/sheet.js";
import { forward, isFinitePass, winners } from "./playground/forward.js";
import { activationText } from "./playground/numbers.js";

const SHEET_SIDE = 320;
const PEN = 0.07; // its width, as a share of the longer side
const PAUSE = 500; // in ms; a screen reader is told the answer once the pen rests

/** How full to draw each unit; as `_levels` in pad.py. */
function levels({ ends }, a) {
  const [low, high] = [ends[0] ?? Math.min(...a, 0), ends[1] ?? Math.max(...a, 0)];
  return a.map((value) => (value - low) / (high - low || 1) || 0);
}

class Pad extends HTMLElement {
  connectedCallback() {
    if (this.model) return;
    const { width, height } = (this.model = JSON.parse(this.dataset.model));
    this.zoom = Math.ceil(SHEET_SIDE / Math.max(width, height));
    this.sheet = new Sheet(this.querySelector("canvas"), width * this.zoom, height * this.zoom, this);
    [this.eraser, this.tidy] = this.querySelectorAll("[name=eraser], [name=tidy]");
    this.wantsTidy = this.tidy.checked;
    this.tidy.onchange = () => {
      this.wantsTidy = this.tidy.checked;
      if ("drawn" in this.dataset) this.changed();
    };
    this.eraser.onclick = () => this.#erase(!this.erases);
    this.querySelector("[name=clear]").onclick = () => this.clear();
    this.querySelectorAll(".nn-pad-examples button").forEach((button, n) => {
      button.onclick = () => this.#pick(n);
    });
  }

  /** Strokes that are not tidied must be as thick as the network expects, which is a pixel at least. */
  pen() {
    const thin = PEN * SHEET_SIDE;
    const width = this.tidy.checked && !this.erases ? thin : Math.max(1.4 * thin, 1.1 * this.zoom);
    return { radius: width / 2, erases: this.erases };
  }

  clear() {
    this.sheet.drawing.ink.fill(0);
    this.tidy.checked = this.wantsTidy;
    this.#erase(false);
    this.changed();
  }

  changed() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.#show();
    });
  }

  /** The small picture that is on the sheet, what the network computes from it, and the classes that win. */
  read() {
    const { width, height, usual, byColumns, paper, ink, layers, classes } = this.model;
    const small = (this.tidy.checked ? tidied : resized)(this.sheet.drawing, width, height, usual);
    const listed = byColumns ? picture(height, width, (y, x) => at(small, x, y)) : small;
    const input = Array.from(listed.ink, (share) => [paper + share * (ink - paper)]);
    const pass = forward(layers, input);
    const answers = isFinitePass(pass, 0) ? winners(layers, pass, 0).map((i) => classes[i]) : [];
    return { small, input, pass, answer: answers.join(" = ") || "—" };
  }

  #erase(erases) {
    this.erases = erases;
    this.eraser.setAttribute("aria-pressed", erases);
  }

  /** A test picture goes to the network just as it is. */
  #pick(n) {
    const { width, height, examples } = this.model;
    const [example, large] = [{ width, height, ink: examples[n] }, this.sheet.drawing];
    large.ink = picture(large.width, large.height, (x, y) => at(example, x / this.zoom, y / this.zoom)).ink;
    this.tidy.checked = false;
    this.changed();
  }

  #show() {
    const [{ small, pass, answer }, { layers, classes, readAs }] = [this.read(), this.model];
    const isBlank = !small.ink.some(Boolean);
    this.dataset.drawn = isBlank ? "blank" : "ink";
    paint(this.sheet.canvas, this.sheet.drawing);
    paint(this.querySelector(".nn-pad-input canvas"), small);
    const groups = this.querySelectorAll(".nn-pad-units, dl");
    layers.forEach(({ activation }, layer) => {
      const a = pass[layer].a.flat();
      const full = levels(activation, a);
      [...groups[layer].children].forEach((unit, i) => {
        unit.style.setProperty("--level", isBlank ? 0 : full[i].toFixed(2));
        const value = unit.querySelector("dd span");
        if (value) value.textContent = isBlank ? "" : activationText(activation, a[i], 2, 3);
      });
    });
    if (classes.length) this.querySelector("strong").textContent = isBlank ? "?" : answer;
    const outputs = [...this.querySelectorAll("dt, dd")].map((cell) => cell.textContent).join(" ");
    const said = isBlank ? "" : classes.length ? readAs.replace("{got}", () => answer) : outputs;
    clearTimeout(this.pause);
    this.pause = setTimeout(() => (this.querySelector("[role=status]").textContent = said), PAUSE);
  }
}

if (!customElements.get("nn-pad")) customElements.define("nn-pad", Pad);
