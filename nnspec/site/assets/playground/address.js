// A playground's state in the page's address: ?nn.and=-30_20_20_1_0_0

import { firstState, stateText } from "./state.js";

const KEY_PREFIX = "nn."; // of every playground's key, as export.py writes it
// Safari refuses to change the address more than about three times a second.
const ADDRESS_DELAY_MS = 350;

export class Address {
  #wanted = null;
  #isWaiting = false;

  constructor(key, model) {
    this.key = key;
    this.firstText = stateText(firstState(model));
  }

  /** This playground's text in the address, or null. */
  read() {
    return new URL(location).searchParams.get(this.key);
  }

  /** At once, and then no more often than the delay allows. Null takes the state out. */
  write(state) {
    this.#wanted = state;
    if (this.#isWaiting) return;
    const address = new URL(location);
    this.#put(state, address);
    if (address.searchParams.get(this.key) === this.read()) return;
    history.replaceState(history.state, "", address);
    this.#isWaiting = true;
    setTimeout(() => {
      this.#isWaiting = false;
      if (address.pathname === location.pathname) this.write(this.#wanted);
    }, ADDRESS_DELAY_MS);
  }

  /** A link that opens at this playground, and tells nothing of the others on the page. */
  linkTo(state) {
    const link = new URL(location);
    for (const key of [...link.searchParams.keys()]) {
      if (key.startsWith(KEY_PREFIX)) link.searchParams.delete(key);
    }
    this.#put(state, link);
    link.hash = this.key;
    return link.href;
  }

  #put(state, url) {
    const isChanged = state && stateText(state) !== this.firstText;
    if (isChanged) url.searchParams.set(this.key, stateText(state));
    else url.searchParams.delete(this.key);
  }
}
