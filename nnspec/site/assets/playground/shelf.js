// Where the browser keeps the work on one exercise: its state, and one that was put aside.

import { parseState, stateText } from "./state.js";

export const SHELF_EVENT = "nn-shelved"; // the event "storage" reaches only other tabs

/** Several courses may share a host, and so its storage. This path tells them apart. */
function sitePath() {
  // The plugin publishes one script for all pages and languages: assets/nnspec/playground.js.
  const script = document.currentScript?.src;
  if (script) return new URL("../..", script).pathname;
  // Without the plugin, Material and Zensical say where the root is. Else each page is a site.
  const config = document.getElementById("__config");
  if (config) return new URL(`${JSON.parse(config.textContent).base}/`, location).pathname;
  return location.pathname;
}

const SITE_PATH = sitePath(); // there is a current script only while it first runs

export class Shelf {
  constructor(model) {
    this.model = model;
    // A network of other sizes gets another key, so a changed exercise overwrites nothing.
    const sizes = [model.input.length, ...model.layers.map(({ theta }) => theta.length)];
    this.prefix = `nnspec.work|${SITE_PATH}|${model.exercise}|`;
    this.key = this.prefix + sizes.join("-");
  }

  get isBlocked() {
    try {
      return !window.localStorage;
    } catch {
      return true;
    }
  }

  /** { state, aside }, or null if nothing is kept that can be read. */
  read() {
    const record = this.#record(this.key);
    const state = this.#checked(record?.state);
    if (!state) return null;
    const earlier = this.#checked(record.aside?.state);
    const aside = earlier && { state: earlier, wasReset: record.aside.wasReset === true };
    return { state, aside };
  }

  /** False if storage is blocked or full. */
  write(state, aside) {
    try {
      localStorage.setItem(this.key, JSON.stringify({ state, aside }));
    } catch {
      return false;
    }
    dispatchEvent(new Event(SHELF_EVENT));
    return true;
  }

  /** The weights that were kept while the exercise had other sizes, or null. */
  outdatedThetas() {
    if (this.isBlocked) return null;
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    if (keys.length === 0 || keys.includes(this.key)) return null;
    return this.#record(keys[0])?.state?.thetas ?? null;
  }

  #record(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }

  /** What is stored is trusted no more than a link. */
  #checked(state) {
    try {
      return parseState(stateText(state), this.model);
    } catch {
      return null;
    }
  }
}
