// <nn-pad>: what the reader draws goes through the network.
// data/pad_view.py writes the markup and the model.

import { at, picture, resized, tidied } from "./pad/prepare.js";
import { paint, Sheet } from "./pad/sheet.js";
import { forward, isFinitePass, winners } from "./playground/forward.js";
import { activationText } from "./playground/numbers.js";

const SHEET_SIDE = 320;
const THIN_PEN = 0.07 * SHEET_SIDE;
const THICK_PEN = 1.4 * THIN_PEN;
const PAUSE_MS = 500; // a screen reader is told the answer once the pen rests

/** How full to draw each unit; as `_levels` in pad_view.py. */
function levels({ ends }, a) {
  const low = ends[0] ?? Math.min(...a, 0);
  const high = ends[1] ?? Math.max(...a, 0);
  const span = high - low || 1;
  return a.map((value) => (value - low) / span || 0); // NaN is drawn empty
}

class Pad extends HTMLElement {
  connectedCallback() {
    if (this.model) return;
    this.model = JSON.parse(this.dataset.model);
    const { width, height } = this.model;
    this.zoom = Math.ceil(SHEET_SIDE / Math.max(width, height));
    const canvas = this.querySelector("canvas");
    this.sheet = new Sheet(canvas, width * this.zoom, height * this.zoom, this);

    this.tidy = this.querySelector("[name=tidy]");
    this.wantsTidy = this.tidy.checked;
    this.tidy.onchange = () => {
      this.wantsTidy = this.tidy.checked;
      if ("drawn" in this.dataset) this.changed();
    };
    this.eraser = this.querySelector("[name=eraser]");
    this.eraser.onclick = () => this.#erase(!this.erases);
    this.querySelector("[name=clear]").onclick = () => this.clear();
    this.querySelectorAll(".nn-pad-examples button").forEach((button, n) => {
      button.onclick = () => this.#pick(n);
    });
  }

  pen() {
    const isTidied = this.tidy.checked && !this.erases;
    // Other strokes must be as thick as the network expects, which is over a pixel of its picture.
    const width = isTidied ? THIN_PEN : Math.max(THICK_PEN, 1.1 * this.zoom);
    return { radius: width / 2, erases: this.erases };
  }

  clear() {
    this.sheet.drawing.ink.fill(0);
    this.tidy.checked = this.wantsTidy;
    this.#erase(false);
    this.changed();
  }

  changed() {
    if (this.frame) return;
    this.frame = requestAnimationFrame(() => {
      this.frame = 0;
      this.#show();
    });
  }

  /** The small picture of the sheet, what the network computes from it, and its answer. */
  read() {
    const { width, height, usual, byColumns, paper, ink, layers, classes } = this.model;
    const prepared = this.tidy.checked ? tidied : resized;
    const small = prepared(this.sheet.drawing, width, height, usual);
    const listed = byColumns ? picture(height, width, (y, x) => at(small, x, y)) : small;
    const input = Array.from(listed.ink, (share) => [paper + share * (ink - paper)]);
    const pass = forward(layers, input);
    const won = isFinitePass(pass, 0) ? winners(layers, pass, 0) : [];
    const answer = won.map((i) => classes[i]).join(" = ") || "—";
    return { small, input, pass, answer };
  }

  #erase(erases) {
    this.erases = erases;
    this.eraser.setAttribute("aria-pressed", erases);
  }

  /** A test picture goes to the network just as it is. */
  #pick(n) {
    const { width, height, examples } = this.model;
    const example = { width, height, ink: examples[n] };
    const { drawing } = this.sheet;
    const inkAt = (x, y) => at(example, x / this.zoom, y / this.zoom);
    drawing.ink = picture(drawing.width, drawing.height, inkAt).ink;
    this.tidy.checked = false;
    this.changed();
  }

  #show() {
    const { small, pass, answer } = this.read();
    const isBlank = !small.ink.some(Boolean);
    this.dataset.drawn = isBlank ? "blank" : "ink";
    paint(this.sheet.canvas, this.sheet.drawing);
    paint(this.querySelector(".nn-pad-input canvas"), small);
    this.#showUnits(pass, isBlank);
    if (this.model.classes.length) {
      this.querySelector("strong").textContent = isBlank ? "?" : answer;
    }
    this.#announce(isBlank ? "" : this.#inWords(answer));
  }

  #showUnits(pass, isBlank) {
    const groups = this.querySelectorAll(".nn-pad-units, dl");
    this.model.layers.forEach(({ activation }, layer) => {
      const a = pass[layer].a.flat();
      const full = levels(activation, a);
      [...groups[layer].children].forEach((unit, i) => {
        unit.style.setProperty("--level", isBlank ? 0 : full[i].toFixed(2));
        const value = unit.querySelector("dd span");
        if (value) value.textContent = isBlank ? "" : activationText(activation, a[i], 2, 3);
      });
    });
  }

  #inWords(answer) {
    const { classes, readAs } = this.model;
    if (classes.length) return readAs.replace("{got}", () => answer);
    const outputs = [...this.querySelectorAll("dt, dd")];
    return outputs.map((cell) => cell.textContent).join(" ");
  }

  #announce(words) {
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      this.querySelector("[role=status]").textContent = words;
    }, PAUSE_MS);
  }
}

if (!customElements.get("nn-pad")) customElements.define("nn-pad", Pad);
