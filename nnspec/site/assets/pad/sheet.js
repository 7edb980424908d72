// A canvas to draw on with a finger, a mouse or the keyboard.
// The ink is kept in an array, because browsers that resist tracking add noise to what a canvas gives back.

import { picture } from "./prepare.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 1 / 16; // of the longer side

export function paint(canvas, { width, height, ink }) {
  const image = new ImageData(width, height);
  for (let i = 0; i < ink.length; i++) image.data[4 * i + 3] = 255 * ink[i];
  Object.assign(canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
}

/** Adds a line with round ends and a soft edge, or erases one. */
function line({ width, height, ink }, [x0, y0], [x1, y1], { radius, erases }) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const span = (a, b, size) => [
    Math.max(Math.floor(Math.min(a, b) - radius), 0),
    Math.min(Math.max(a, b) + radius, size),
  ];
  const [[left, right], [top, bottom]] = [span(x0, x1, width), span(y0, y1, height)];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const [u, v, i] = [x + 0.5 - x0, y + 0.5 - y0, y * width + x];
      const along = Math.min(Math.max((u * dx + v * dy) / (dx * dx + dy * dy || 1), 0), 1);
      const cover = Math.min(Math.max(radius - Math.hypot(u - along * dx, v - along * dy), 0), 1);
      ink[i] = erases ? Math.min(ink[i], 1 - cover) : Math.max(ink[i], cover);
    }
  }
}

export class Sheet {
  #place; // of the pen
  #holder = null; // what holds the pen down: a pointer's id, or "keys"
  #arrows = new Set(); // two at once make a diagonal

  /** `owner` gives the `pen()`, and is told when the sheet has `changed()` and when to `clear()`. */
  constructor(canvas, width, height, owner) {
    Object.assign(this, { canvas, owner, drawing: picture(width, height) });
    this.#moveTo([width / 2, height / 4]);
    canvas.onpointerdown = (event) => {
      if (!event.isPrimary || event.button) return;
      canvas.setPointerCapture(event.pointerId);
      this.#holder = event.pointerId;
      this.#place = this.#under(event);
      this.#moveTo(this.#place);
    };
    canvas.onpointermove = (event) => {
      if (event.pointerId !== this.#holder) return;
      for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) this.#moveTo(this.#under(each));
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => event.pointerId === this.#holder && this.#lift();
    // Else a quick stroke ends in an unseen fling, and Chromium spends the next tap on stopping it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    canvas.onkeydown = (event) => this.#press(event);
    canvas.onkeyup = (event) => this.#arrows.delete(event.key);
    canvas.onblur = () => {
      this.#arrows.clear();
      this.#lift();
    };
  }

  #under({ clientX, clientY }) {
    const [box, { width, height }] = [this.canvas.getBoundingClientRect(), this.drawing];
    return [((clientX - box.x) * width) / box.width, ((clientY - box.y) * height) / box.height];
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      this.#arrows.add(event.key);
      const sides = [this.drawing.width, this.drawing.height];
      const step = (axis) => [...this.#arrows].reduce((sum, key) => sum + ARROWS[key][axis], 0) * KEY_STEP;
      const moved = this.#place.map((value, axis) => value + step(axis) * Math.max(...sides));
      this.#moveTo(moved.map((value, axis) => Math.min(Math.max(value, 0), sides[axis])));
    } else if (event.code === "Space" || event.key === "Enter") {
      if (!event.repeat) this.#holder = this.#holder === null ? "keys" : null;
      this.#moveTo(this.#place);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#lift();
      this.owner.clear();
    } else return;
    event.preventDefault();
  }

  #lift() {
    this.#holder = null;
    this.#moveTo(this.#place);
  }

  #moveTo([x, y]) {
    if (this.#holder !== null) {
      line(this.drawing, this.#place, [x, y], this.owner.pen());
      this.owner.changed();
    }
    this.#place = [x, y];
    const cursor = this.canvas.parentElement.lastElementChild;
    cursor.style.inset = `${(100 * y) / this.drawing.height}% auto auto ${(100 * x) / this.drawing.width}%`;
    cursor.toggleAttribute("data-down", this.#holder !== null);
  }
}
