// <nn-playground>: wires the controls that views/playground.py drew to its figures.

import { display } from "./playground/display.js";
import { forward, holds } from "./playground/forward.js";
import { gridOf } from "./playground/maps.js";
import { signOf } from "./playground/numbers.js";
import { firstState, layersOf, putInAddress, specText, stateInAddress } from "./playground/state.js";

// Safari refuses to change the address more than about three times a second.
const ADDRESS_DELAY = 350;

class Playground extends HTMLElement {
  connectedCallback() {
    if (this.model) return;
    this.model = JSON.parse(this.dataset.model);
    const twins = [...document.querySelectorAll("nn-playground")].filter(
      (p) => p.model?.key === this.model.key,
    );
    this.key = twins.length > 1 ? `${this.model.key}.${twins.length}` : this.model.key;
    this.state = stateInAddress(this.key, this.model);
    this.painted = JSON.stringify(this.model.layers);
    this.addEventListener("input", ({ target }) => this.edit(target));
    this.addEventListener("change", () => this.remember());
    this.addEventListener("focusout", () => this.showControls());
    this.addEventListener("click", ({ target }) => this.press(target));
    this.update();
  }

  edit(control) {
    if (!control.closest(".nn-controls")) return;
    const { weight, input, scale } = control.dataset;
    const value = control.type === "checkbox" ? Number(control.checked) : control.valueAsNumber;
    if (!Number.isFinite(value)) return; // half typed
    if (weight) {
      const [j, i, k] = weight.split(" ");
      this.state.thetas[j][i][k] = value;
    }
    if (input) this.state.input[input] = value;
    if (scale !== undefined) this.state.scale = this.model.scales[value];
    this.update(control);
    this.remember();
  }

  press(target) {
    const [line, action] = [target.closest("[data-line]")?.dataset.line, target.dataset.action];
    if (action === "copy") return this.copy(target);
    if (action === "reset") this.state = firstState(this.model);
    else if (line) this.state.input = [...this.model.lines[line].input];
    else return;
    this.update();
    this.remember();
  }

  async copy(button) {
    const text = specText(this.model, this.state);
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = this.model.words.copied;
      setTimeout(() => (button.textContent = this.model.words.copy), 2000);
    } catch {
      // A page served over plain http has no clipboard.
      const field = this.querySelector("textarea");
      field.parentElement.hidden = false;
      field.value = text;
      field.select();
    }
  }

  /** At once, and then no more often than the delay allows. */
  remember() {
    if (this.waiting) return;
    putInAddress(this.key, this.model, this.state);
    const remembered = JSON.stringify(this.state);
    this.waiting = setTimeout(() => {
      this.waiting = null;
      if (this.isConnected && JSON.stringify(this.state) !== remembered) this.remember();
    }, ADDRESS_DELAY);
  }

  update(beingEdited) {
    const { model, state } = this;
    const layers = layersOf(model, state);
    const x = state.input.map((value, k) => [...model.lines.map(({ input }) => input[k]), value]);
    const pass = forward(layers, x, true);
    const verdicts = model.lines.map(({ expected }, n) =>
      expected.every((e) => holds(e, layers, pass, n)),
    );
    const stale = model.maps && JSON.stringify(layers) !== this.painted;
    const gridPass = stale && forward(layers, (this.grid ??= gridOf(model.maps)));
    this.painted = JSON.stringify(layers);
    display(this, { model, state, layers, pass, verdicts, gridPass });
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
