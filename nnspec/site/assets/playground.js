// <nn-playground>: wires the controls that views/playground.py drew to its figures.

import { isScale, setValueIn, showValue, stepped, valueIn } from "./playground/controls.js";
import { RowCounter } from "./playground/data_rows.js";
import { display } from "./playground/display.js";
import { forward, holds } from "./playground/forward.js";
import { gridOf } from "./playground/maps.js";
import { isHalfTyped, parseNumber } from "./playground/numbers.js";
import { counterexample, trialsOf } from "./playground/ranges.js";
import { SHELF_EVENT } from "./playground/shelf.js";
import { layersOf, specText } from "./playground/state.js";
import { ignoreSwipes } from "./playground/swipes.js";
import { Work } from "./playground/work.js";

const COPIED_MS = 2000;

class Playground extends HTMLElement {
  connectedCallback() {
    if (this.model) return;
    const model = JSON.parse(this.dataset.model);
    this.id = this.freeKey(model.key);
    this.model = model;
    this.work = new Work(this.id, model);
    this.alert = this.querySelector(".nn-alert");
    if (this.work.hasDamagedLink) this.tell(model.words.damaged_link);

    this.painted = JSON.stringify(model.layers); // the weights that the maps show
    this.trials = model.ranges.map((range) => range && trialsOf(range, model.ranges.length));
    this.counter = new RowCounter(model.data, () => this.update(this.beingEdited));
    // The number pad of iOS has no minus sign.
    const isIos = CSS.supports("-webkit-touch-callout", "none");
    for (const field of this.querySelectorAll("[role=spinbutton]")) {
      field.inputMode = isIos ? "" : "decimal";
    }

    this.listen();
    this.update();
    if (new URL(`#${this.id}`, location).hash === location.hash) this.reveal();
  }

  get state() {
    return this.work.state;
  }

  /** The second playground of a page with this key gets "key.2". */
  freeKey(key) {
    const playgrounds = [...document.querySelectorAll("nn-playground")];
    const earlier = playgrounds.filter((playground) => playground.model?.key === key).length;
    return earlier ? `${key}.${earlier + 1}` : key;
  }

  listen() {
    const controls = this.querySelector(".nn-controls");
    ignoreSwipes(this);
    controls.addEventListener("input", ({ target }) => this.edit(target));
    controls.addEventListener("keydown", (event) => this.step(event));
    controls.addEventListener("focusin", ({ target }) => {
      this.beforeTyping = valueIn(this.state, target, this.model.scales);
    });
    controls.addEventListener("focusout", () => this.showControls());
    this.addEventListener("click", ({ target }) => this.press(target));

    // Back may lead to an address from before the reader's work, and that work is kept.
    addEventListener("popstate", () => {
      if (this.isConnected) this.work.updateAddress();
    });
    // A page that Back brings to life again has missed what was saved meanwhile.
    for (const type of ["storage", SHELF_EVENT, "pageshow"]) {
      addEventListener(type, () => {
        if (this.work.followShelf()) this.update();
      });
    }
  }

  /** Opens any folded boxes around it, and scrolls to it. */
  reveal() {
    let box = this.closest("details");
    while (box) {
      box.open = true;
      box = box.parentElement.closest("details");
    }
    this.scrollIntoView();
  }

  /** Shows a message after an element, or takes it away. */
  tell(message = "", after = this.firstElementChild) {
    if (message) after.after(this.alert);
    this.alert.textContent = message;
  }

  edit(control) {
    if (control.type === "text" && isHalfTyped(control.value)) {
      this.beingEdited = control;
      return;
    }
    const isSwitch = control.type === "checkbox";
    const typed = isSwitch ? Number(control.checked) : parseNumber(control.value);
    // On the way to "1,5" the field held 1, which nobody meant.
    this.change(control, typed ?? this.beforeTyping);
    if (typed !== null) return;
    const refusal = this.model.words.not_a_number.replace("{typed}", () => control.value);
    this.tell(refusal, control.parentElement);
  }

  /** An arrow key moves a weight or an input by one step of its slider. */
  step(event) {
    const control = event.target;
    if (control.type === "checkbox" || isScale(control)) return;
    if (event.isComposing || event.altKey || event.metaKey) return;
    const value = stepped(control, valueIn(this.state, control, this.model.scales), event.key);
    if (value === null) return;
    event.preventDefault();
    control.value = value;
    this.change(control, value);
  }

  change(control, value) {
    setValueIn(this.state, control, this.model.scales, value);
    this.changed(control);
  }

  changed(beingEdited) {
    this.tell();
    this.work.save();
    this.update(beingEdited);
  }

  press(target) {
    const { model, work } = this;
    const line = target.closest("[data-line]");
    const { action } = target.dataset;
    if (action === "copy") return this.copy(target, specText(model, work.state));
    if (action === "link") return this.copy(target, work.address.linkTo(work.state));
    if (action === "download") return this.download();

    if (action === "reset") work.reset();
    else if (action === "undo") work.undo();
    else if (action === "leave_link") work.leaveLink();
    else if (action === "keep_link") work.keepLink();
    else if (action === "show") work.state.input = [...this.refutingBeside(target)];
    else if (line) work.state.input = [...model.lines[line.dataset.line].input];
    else return;
    this.changed();
    // The button may have hidden itself, and the focus must not be lost with it.
    if (target.closest("[hidden]")) this.focus({ preventScroll: true });
  }

  refutingBeside(button) {
    return this.refuting[button.previousElementSibling.dataset.range];
  }

  async copy(button, text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page served over plain http has no clipboard.
      const field = this.querySelector("textarea");
      field.parentElement.hidden = false;
      field.value = text;
      field.select();
      return;
    }
    button.dataset.label ??= button.textContent;
    button.textContent = this.model.words.copied;
    setTimeout(() => {
      button.textContent = button.dataset.label;
    }, COPIED_MS);
  }

  download() {
    const text = specText(this.model, this.state);
    const link = document.createElement("a");
    link.href = `data:application/octet-stream,${encodeURIComponent(text)}`;
    link.download = this.model.file;
    link.click();
  }

  update(beingEdited) {
    const { model, state } = this;
    const layers = layersOf(model, state);
    const inputs = [...model.lines.map(({ input }) => input), state.input];
    const x = state.input.map((_, k) => inputs.map((input) => input[k]));
    const pass = forward(layers, x, true);
    const verdicts = model.lines.map(({ expected }, n) => {
      return expected.every((one) => holds(one, layers, pass, n));
    });

    const weights = JSON.stringify(layers);
    if (weights !== this.scored) this.score(layers);
    const gridPass = weights !== this.painted ? this.passOverGrid(layers) : null;
    this.scored = weights;
    this.painted = weights;

    const { refuting } = this;
    const { counts } = this.counter;
    display(this, { model, state, layers, pass, verdicts, gridPass, refuting, counts });
    this.showControls(beingEdited);
    this.showWork();
    this.querySelector("textarea").value = specText(model, state);
  }

  /** Tries the ranges, and starts to count the rows of data. */
  score(layers) {
    this.refuting = this.model.ranges.map((range, n) => {
      return range && counterexample(range, this.trials[n], layers);
    });
    this.counter.start(layers);
  }

  passOverGrid(layers) {
    if (!this.model.maps) return null;
    this.grid ??= gridOf(this.model.maps);
    return forward(layers, this.grid);
  }

  showControls(beingEdited) {
    const { model, state } = this;
    this.beingEdited = beingEdited;
    for (const control of this.querySelectorAll(".nn-controls input")) {
      showValue(control, valueIn(state, control, model.scales), control === beingEdited);
      if (isScale(control)) control.setAttribute("aria-valuetext", `× ${state.scale}`);
    }
    for (const row of this.querySelectorAll("[data-line]")) {
      const { input } = model.lines[row.dataset.line];
      const isChosen = input.every((value, k) => value === state.input[k]);
      row.querySelector("button").setAttribute("aria-pressed", isChosen);
    }
  }

  /** The button Undo, and what she must know of where her work is. */
  showWork() {
    const { aside, isVisiting, isUnsaved, outdatedThetas } = this.work;
    const { words, exercise } = this.model;
    const undo = this.querySelector("[data-action=undo]");
    const label = aside?.wasReset ? words.do_undo : words.do_swap_back;
    undo.hidden = !aside;
    if (undo.textContent !== label) undo.textContent = label;
    if (!exercise) return;

    const notice = (name) => this.querySelector(`[data-notice=${name}]`);
    notice("from_link").hidden = !isVisiting;
    notice("not_kept").hidden = !isUnsaved;
    notice("exercise_changed").hidden = !outdatedThetas;
    if (outdatedThetas) {
      const code = notice("exercise_changed").querySelector("code");
      code.textContent = JSON.stringify(outdatedThetas).replaceAll(",", ", ");
    }
  }
}

if (!customElements.get("nn-playground")) customElements.define("nn-playground", Playground);
