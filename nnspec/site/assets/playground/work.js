// A reader's work in one playground, and where it is kept.
// An exercise is kept on a shelf in the browser. All else is kept in the address, and so is
// an exercise that the shelf cannot take, or one that she is visiting through a link.

import { Address } from "./address.js";
import { Shelf } from "./shelf.js";
import { firstState, haveSameWeights, parseState } from "./state.js";

export class Work {
  aside = null; // { state, wasReset }: what Undo brings back
  isVisiting = false; // whether a link's weights are shown, while her own stay on the shelf
  hasDamagedLink = false;

  constructor(key, model) {
    this.model = model;
    this.state = firstState(model);
    this.address = new Address(key, model);
    this.shelf = model.exercise ? new Shelf(model) : null;
    this.isUnsaved = this.shelf?.isBlocked ?? false;
    this.outdatedThetas = this.shelf?.outdatedThetas();
    this.followShelf();

    const text = this.address.read();
    if (text !== null) this.#open(parseState(text, model));
  }

  get #isOnShelf() {
    return this.shelf !== null && !this.isVisiting && !this.isUnsaved;
  }

  get #isUntouched() {
    return haveSameWeights(this.state, firstState(this.model));
  }

  /** Call this after each change to `state`. */
  save() {
    if (this.shelf && !this.isVisiting) this.isUnsaved = !this.shelf.write(this.state, this.aside);
    this.updateAddress();
  }

  updateAddress() {
    this.address.write(this.#isOnShelf ? null : this.state);
  }

  /** Takes up what another tab or playground has saved. True if that changed anything. */
  followShelf() {
    const kept = this.#isOnShelf ? this.shelf.read() : null;
    if (!kept) return false;
    const shown = { state: this.state, aside: this.aside };
    this.state = kept.state;
    this.aside = kept.aside;
    return JSON.stringify(kept) !== JSON.stringify(shown);
  }

  reset() {
    if (!this.#isUntouched) this.aside = { state: this.state, wasReset: true };
    this.state = firstState(this.model);
  }

  /** What she has done since is put aside in its turn, so Undo loses nothing either. */
  undo() {
    const earlier = this.aside.state;
    this.aside = this.#isUntouched ? null : { state: this.state, wasReset: false };
    this.state = earlier;
  }

  leaveLink() {
    this.isVisiting = false;
    this.followShelf();
  }

  keepLink() {
    const linked = this.state;
    this.leaveLink();
    if (!this.#isUntouched) this.aside = { state: this.state, wasReset: false };
    this.state = linked;
  }

  #open(linked) {
    if (!linked) {
      this.hasDamagedLink = true;
      return;
    }
    this.isVisiting = !this.#isUntouched && !haveSameWeights(this.state, linked);
    if (this.isVisiting) this.aside = null;
    this.state = linked;
    this.save();
  }
}
