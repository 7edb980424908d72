// <nn-playground>: wires the controls that views/playground.py drew to its figures.

import { display } from "./playground/display.js";
import { forward, holds } from "./playground/forward.js";
import { gridOf } from "./playground/maps.js";
import { isHalfTyped, parseNumber, signOf } from "./playground/numbers.js";
import { counterexample, trialsOf } from "./playground/ranges.js";
import { addressOf, firstState, layersOf, specText, stateInAddress } from "./playground/state.js";
import { ignoreSwipes } from "./playground/swipes.js";

// Safari refuses to change the address more than about three times a second.
const ADDRESS_DELAY = 350;

class Playground extends HTMLElement {
  connectedCallback() {
    if (this.model) return;
    const model = (this.model = JSON.parse(this.dataset.model));
    const twins = [...document.querySelectorAll("nn-playground")].filter((p) => p.model?.key === model.key);
    this.id = twins.length > 1 ? `${model.key}.${twins.length}` : model.key;
    this.alert = this.querySelector(".nn-alert");
    this.state = stateInAddress(this.id, model) ?? (this.tell(model.words.damaged_link), firstState(model));
    this.painted = JSON.stringify(model.layers);
    this.trials = model.ranges.map((range) => range && trialsOf(range, model.ranges.length));
    // The number pad of iOS has no minus sign.
    const hasPad = !CSS.supports("-webkit-touch-callout", "none");
    for (const field of this.querySelectorAll("[role=spinbutton]")) field.inputMode = hasPad ? "decimal" : "";

    ignoreSwipes(this);
    this.addEventListener("input", ({ target }) => target.closest(".nn-controls") && this.edit(target));
    this.addEventListener("keydown", (event) => this.step(event));
    this.addEventListener("focusin", ({ target }) => (this.beforeTyping = parseNumber(target.value ?? "")));
    this.addEventListener("focusout", () => this.showControls());
    this.addEventListener("click", ({ target }) => this.press(target));
    // Back may lead to an address from before the reader's work, and that work is kept.
    addEventListener("popstate", () => this.remember());
    this.update();
    if (new URL(`#${this.id}`, location).hash === location.hash) this.reveal();
  }

  reveal() {
    for (let box = this; (box = box.parentElement.closest("details")); ) box.open = true;
    this.scrollIntoView();
  }

  /** Shows a message after an element, or takes it away. */
  tell(message = "", after = this.firstElementChild) {
    if (message) after.after(this.alert);
    this.alert.textContent = message;
  }

  edit(control) {
    if (control.type === "text" && isHalfTyped(control.value)) return;
    const typed = control.type === "checkbox" ? Number(control.checked) : parseNumber(control.value);
    // On the way to "1,5" the field held 1, which nobody meant.
    const value = typed ?? this.beforeTyping;
    const refusal = this.model.words.not_a_number.replace("{typed}", () => control.value);
    this.tell(typed === null ? refusal : "", control.parentElement);
    const { weight, input, scale } = control.dataset;
    if (weight) {
      const [j, i, k] = weight.split(" ");
      this.state.thetas[j][i][k] = value;
    }
    if (input) this.state.input[input] = value;
    if (scale !== undefined) this.state.scale = this.model.scales[value];
    this.update(control);
    this.remember();
  }

  /** The arrow keys move a field by one step of its slider. */
  step(event) {
    const [field, sign] = [event.target, { ArrowUp: 1, ArrowDown: -1 }[event.key]];
    if (field.type !== "text" || !sign || event.isComposing) return;
    event.preventDefault();
    const value = Number(field.ariaValueNow) + sign * field.previousElementSibling.step;
    field.value = Number(value.toPrecision(12));
    this.edit(field);
  }

  press(target) {
    const { model, state } = this;
    const [line, action] = [target.closest("[data-line]")?.dataset.line, target.dataset.action];
    if (action === "copy") return this.copy(target, specText(model, state));
    if (action === "link") return this.copy(target, new URL(`#${this.id}`, addressOf(this.id, model, state)).href);
    if (action === "download") return this.download();
    if (action === "reset") this.state = firstState(model);
    else if (action === "show") state.input = [...this.refuting[target.previousElementSibling.dataset.range]];
    else if (line) state.input = [...model.lines[line].input];
    else return;
    this.tell();
    this.update();
    this.remember();
  }

  async copy(button, text) {
    const field = this.querySelector("textarea");
    try {
      await navigator.clipboard.writeText(text);
      button.dataset.label ??= button.textContent;
      button.textContent = this.model.words.copied;
      setTimeout(() => (button.textContent = button.dataset.label), 2000);
    } catch {
      // A page served over plain http has no clipboard.
      field.parentElement.hidden = false;
      field.value = text;
      field.select();
    }
  }

  download() {
    const href = `data:application/octet-stream,${encodeURIComponent(specText(this.model, this.state))}`;
    Object.assign(document.createElement("a"), { href, download: this.model.file }).click();
  }

  /** At once, and then no more often than the delay allows. */
  remember() {
    if (this.waiting || !this.isConnected) return;
    const address = addressOf(this.id, this.model, this.state);
    if (address === location.href) return;
    history.replaceState(history.state, "", address);
    this.waiting = setTimeout(() => {
      this.waiting = null;
      this.remember();
    }, ADDRESS_DELAY);
  }

  update(beingEdited) {
    const { model, state } = this;
    const layers = layersOf(model, state);
    const x = state.input.map((value, k) => [...model.lines.map(({ input }) => input[k]), value]);
    const pass = forward(layers, x, true);
    const verdicts = model.lines.map(({ expected }, n) => expected.every((e) => holds(e, layers, pass, n)));
    const stale = JSON.stringify(layers) !== this.painted;
    const gridPass = stale && model.maps && forward(layers, (this.grid ??= gridOf(model.maps)));
    this.painted = JSON.stringify(layers);
    this.refuting = model.ranges.map((range, n) => range && counterexample(range, this.trials[n], layers));
    display(this, { model, state, layers, pass, verdicts, gridPass, refuting: this.refuting });
    this.showControls(beingEdited);
    this.querySelector("textarea").value = specText(model, state);
  }

  showControls(beingEdited) {
    const { model, state } = this;
    for (const control of this.querySelectorAll(".nn-controls input")) {
      const { weight, input } = control.dataset;
      let value = input ? state.input[input] : model.scales.indexOf(state.scale);
      if (weight) {
        value = weight.split(" ").reduce((part, index) => part[index], state.thetas);
        control.dataset.sign = signOf(value);
      }
      if (!weight && !input) control.setAttribute("aria-valuetext", `× ${state.scale}`);
      if (control.type === "text") control.ariaValueNow = value;
      if (control.type === "checkbox") control.checked = value === 1;
      else if (control !== beingEdited) control.value = value;
    }
    for (const row of this.querySelectorAll("[data-line]")) {
      const chosen = model.lines[row.dataset.line].input.every((value, k) => value === state.input[k]);
      row.querySelector("button").setAttribute("aria-pressed", chosen);
    }
  }
}

if (!customElements.get("nn-playground")) customElements.define("nn-playground", Playground);
