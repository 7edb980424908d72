// A canvas to draw on with a finger, a mouse or the keyboard.
// The ink is kept in an array: browsers that resist tracking add noise to what a canvas gives back.

import { picture } from "./prepare.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 1 / 16; // of the longer side

export function paint(canvas, { width, height, ink }) {
  const image = new ImageData(width, height);
  for (let i = 0; i < ink.length; i++) image.data[4 * i + 3] = 255 * ink[i]; // black, this opaque
  canvas.width = width;
  canvas.height = height;
  canvas.getContext("2d").putImageData(image, 0, 0);
}

function clamped(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** Adds a line with round ends and a soft edge, or erases one. */
function drawLine({ width, height, ink }, [x0, y0], [x1, y1], { radius, erases }) {
  const left = Math.max(Math.floor(Math.min(x0, x1) - radius), 0);
  const top = Math.max(Math.floor(Math.min(y0, y1) - radius), 0);
  const right = Math.min(Math.max(x0, x1) + radius, width);
  const bottom = Math.min(Math.max(y0, y1) + radius, height);
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const distance = distanceToLine(x + 0.5 - x0, y + 0.5 - y0, x1 - x0, y1 - y0);
      const cover = clamped(radius - distance, 0, 1);
      const i = y * width + x;
      ink[i] = erases ? Math.min(ink[i], 1 - cover) : Math.max(ink[i], cover);
    }
  }
}

/** From (x, y) to the line that runs from (0, 0) to (endX, endY). */
function distanceToLine(x, y, endX, endY) {
  const lengthSquared = endX * endX + endY * endY || 1;
  const share = clamped((x * endX + y * endY) / lengthSquared, 0, 1);
  return Math.hypot(x - share * endX, y - share * endY);
}

export class Sheet {
  #place; // of the pen
  #holder = null; // what holds the pen down: a pointer's id, or "keys"
  #arrows = new Set(); // two at once make a diagonal

  /** `owner` gives the `pen()`. It is told when the sheet has `changed()`, and to `clear()`. */
  constructor(canvas, width, height, owner) {
    this.canvas = canvas;
    this.owner = owner;
    this.drawing = picture(width, height);
    this.#moveTo([width / 2, height / 4]);

    canvas.onpointerdown = (event) => this.#putDown(event);
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.onpointerup = (event) => this.#letGo(event);
    canvas.onpointercancel = (event) => this.#letGo(event);
    // Else a quick stroke ends in an unseen fling, and Chromium spends the next tap on stopping it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    canvas.onkeydown = (event) => this.#press(event);
    canvas.onkeyup = (event) => this.#arrows.delete(event.key);
    canvas.onblur = () => {
      this.#arrows.clear();
      this.#lift();
    };
  }

  #putDown(event) {
    if (!event.isPrimary || event.button !== 0) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.#holder = event.pointerId;
    this.#place = this.#under(event);
    this.#moveTo(this.#place);
  }

  #drag(event) {
    if (event.pointerId !== this.#holder) return;
    const onTheWay = event.getCoalescedEvents?.() ?? [];
    for (const move of [...onTheWay, event]) this.#moveTo(this.#under(move));
  }

  #letGo(event) {
    if (event.pointerId === this.#holder) this.#lift();
  }

  /** The point of the drawing that is under a pointer. */
  #under({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const x = ((clientX - box.x) * this.drawing.width) / box.width;
    const y = ((clientY - box.y) * this.drawing.height) / box.height;
    return [x, y];
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      this.#arrows.add(event.key);
      this.#followArrows();
    } else if (event.code === "Space" || event.key === "Enter") {
      if (!event.repeat) this.#holder = this.#holder === null ? "keys" : null;
      this.#moveTo(this.#place);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#lift();
      this.owner.clear();
    } else {
      return;
    }
    event.preventDefault();
  }

  #followArrows() {
    const { width, height } = this.drawing;
    const step = KEY_STEP * Math.max(width, height);
    let [x, y] = this.#place;
    for (const key of this.#arrows) {
      const [across, down] = ARROWS[key];
      x += across * step;
      y += down * step;
    }
    this.#moveTo([clamped(x, 0, width), clamped(y, 0, height)]);
  }

  #lift() {
    this.#holder = null;
    this.#moveTo(this.#place);
  }

  #moveTo([x, y]) {
    const isDown = this.#holder !== null;
    if (isDown) {
      drawLine(this.drawing, this.#place, [x, y], this.owner.pen());
      this.owner.changed();
    }
    this.#place = [x, y];
    const cursor = this.canvas.parentElement.lastElementChild;
    cursor.style.left = `${(100 * x) / this.drawing.width}%`;
    cursor.style.top = `${(100 * y) / this.drawing.height}%`;
    cursor.toggleAttribute("data-down", isDown);
  }
}
