// <nn-quiz>: questions to work out by hand. quiz/quiz_view.py writes the markup and the model.

import { figure, parseNumber } from "./playground/numbers.js";
import { judge } from "./quiz/judge.js";

/** Only a change is written, since a screen reader announces each one. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class Quiz extends HTMLElement {
  connectedCallback() {
    if (this.model) return;
    this.model = JSON.parse(this.dataset.model);
    const id = `nn-quiz-${[...document.querySelectorAll("nn-quiz")].indexOf(this)}`;

    this.gaps = [...this.querySelectorAll(".nn-gap")].map((box, n) => {
      const [step, j, i] = box.dataset.gap.split(" ");
      const field = box.querySelector("input");
      box.querySelector(".nn-remark").id = `${id}-${n}`;
      field.setAttribute("aria-describedby", `${id}-${n}`);
      return { box, field, step, j: Number(j), i: Number(i) };
    });
    this.choiceBox = this.querySelector("fieldset");
    this.options = [...this.querySelectorAll("[type=radio]")];
    for (const option of this.options) option.name = id;
    this.workingButton = this.querySelector("[data-action=working]");

    this.addEventListener("change", () => this.#check());
    this.addEventListener("focusout", () => this.#check()); // also if she typed the same again
    this.addEventListener("input", (event) => this.#withdraw(event.target));
    this.addEventListener("keydown", (event) => this.#onKey(event));
    this.addEventListener("mousedown", (event) => this.#keepStill(event));
    this.workingButton.onclick = () => this.#showWorking(!("working" in this.dataset));
    this.querySelector("[data-action=another]").onclick = () => this.#another();

    this.#ask(0);
    this.dataset.ready = "";
  }

  get #question() {
    return this.model.questions[this.position];
  }

  #say(key, values = {}) {
    return this.model.words[`quiz_${key}`].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  #ask(position) {
    this.position = position;
    const { x, layers, winner } = this.#question;
    const count = this.#say("count", { n: position + 1, total: this.model.questions.length });
    write(this.querySelector("[data-part=count]"), count);

    const givens = [x, layers.map((layer) => layer.theta)].flat(Infinity);
    this.querySelectorAll("[data-given]").forEach((cell, n) => write(cell, figure(givens[n])));
    for (const { box, field, step, j, i } of this.gaps) {
      const [, , , working] = layers[j][step][i];
      write(box.querySelector(".nn-working > span"), working);
      field.value = "";
    }
    if (winner) write(this.choiceBox.querySelector(".nn-working > span"), winner[1]);
    for (const option of this.options) option.checked = false;
    this.#showWorking(false);
  }

  #another() {
    this.#ask((this.position + 1) % this.model.questions.length);
    this.querySelector("[data-part=count]").focus(); // a field would open a phone's keyboard
  }

  // It is no <details>, because the theme opens those in print.
  #showWorking(isShown) {
    this.toggleAttribute("data-working", isShown);
    write(this.workingButton, this.#say(isShown ? "hide" : "show"));
    this.#check();
  }

  #check() {
    const answers = this.#question.layers.map(() => ({ z: [], a: [] }));
    for (const { field, step, j, i } of this.gaps) answers[j][step][i] = parseNumber(field.value);
    const chosen = this.options.findIndex((option) => option.checked);
    const verdicts = judge(this.model, this.#question, answers, chosen < 0 ? null : chosen);

    for (const { box, field, step, j, i } of this.gaps) {
      let verdict = verdicts.layers[j][step][i];
      if (!verdict && field.value.trim()) {
        verdict = { state: "unread", mistake: this.#say("not_a_number") };
      }
      this.#tell(box, verdict, step);
      field.setAttribute("aria-invalid", ["wrong", "unread"].includes(verdict?.state));
    }
    if (this.choiceBox) this.#tell(this.choiceBox, verdicts.choice);
    this.#sumUp();
  }

  #tell(box, verdict, step) {
    box.dataset.state = verdict?.state ?? "";
    write(box.querySelector(".nn-remark"), verdict ? this.#remark(verdict, step) : "");
  }

  #remark({ state, mistake, isCarried }, step) {
    if (state === "right" || state === "follows") return this.#say(state);
    if (isCarried) return this.#say("carried", { mistake });
    return mistake ?? this.#say(`wrong_${step}`);
  }

  #sumUp() {
    const boxes = [...this.querySelectorAll("[data-state]")];
    const isSolved = boxes.every((box) => box.dataset.state === "right");
    write(this.querySelector("[data-part=solved]"), isSolved ? this.#say("solved") : "");
  }

  /** A half-typed number is not judged, and the last verdict no longer holds for it. */
  #withdraw(field) {
    const gap = this.gaps.find((gap) => gap.field === field);
    if (!gap) return;
    this.#tell(gap.box, null);
    this.#sumUp();
  }

  #onKey(event) {
    const n = this.gaps.findIndex((gap) => gap.field === event.target);
    if (event.key !== "Enter" || event.isComposing || n < 0) return;
    event.preventDefault(); // or the same key would press what gets the focus
    this.#check();
    const hasToRetry = event.target.getAttribute("aria-invalid") === "true";
    if (hasToRetry) return;
    const next = this.gaps[n + 1]?.field ?? this.options[0] ?? this.workingButton;
    next.focus();
  }

  /** Leaving a field adds a remark, which would move a button away from under the pointer. */
  #keepStill(event) {
    if (event.target.closest("button, fieldset label")) event.preventDefault();
  }
}

if (!customElements.get("nn-quiz")) customElements.define("nn-quiz", Quiz);
