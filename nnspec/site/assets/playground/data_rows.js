// Counts the right rows of an exercise's data, which views/counted_rows.py exported.

import { forward, holds } from "./forward.js";

const ROWS_AT_ONCE = 50;
const LONGEST_TURN_MS = 15; // a long file is counted in turns, so that a slider stays smooth

/** What a column expects of row n, as `holds` takes it, with so much `slack` at each end. */
function expectedOfRow(column, n, slack) {
  if (column.listed) return { listed: column.listed[n] };
  const [low, high] = column.ends[n];
  const ends = [(low ?? -Infinity) - slack, (high ?? Infinity) + slack];
  return { layer: column.layer, position: column.position, closed: column.closed, ends };
}

/** Adds some rows of a block to the count. A row that only the slack would save is unsure. */
function countRows(block, start, layers, count) {
  const x = block.x.map((row) => row.slice(start, start + ROWS_AT_ONCE));
  const pass = forward(layers, x, true);
  for (let n = 0; n < x[0].length; n++) {
    const row = start + n;
    const meets = (column, slack) => holds(expectedOfRow(column, row, slack), layers, pass, n);
    if (block.columns.every((column) => meets(column, 0))) count.right++;
    else if (block.columns.every((column) => meets(column, column.slack))) count.unsure++;
  }
}

/** Pauses after every few rows, and returns { right, unsure } for each entry. */
function* counting(entries, layers) {
  const counts = [];
  for (const entry of entries) {
    const count = { right: 0, unsure: 0 };
    for (const block of entry.blocks) {
      for (let start = 0; start < block.x[0].length; start += ROWS_AT_ONCE) {
        countRows(block, start, layers, count);
        yield;
      }
    }
    counts.push(count);
  }
  return counts;
}

export class RowCounter {
  counts = null; // null until all rows are counted
  #timer;

  /** `onLateCount` is called when a count ends after `start` has returned. */
  constructor(entries, onLateCount) {
    this.entries = entries;
    this.onLateCount = onLateCount;
  }

  start(layers) {
    clearTimeout(this.#timer);
    this.counts = null;
    this.#takeTurn(counting(this.entries, layers));
  }

  #takeTurn(steps) {
    const deadline = performance.now() + LONGEST_TURN_MS;
    let step = steps.next();
    while (!step.done && performance.now() < deadline) step = steps.next();
    if (step.done) {
      this.counts = step.value;
      return;
    }
    this.#timer = setTimeout(() => {
      this.#takeTurn(steps);
      if (this.counts) this.onLateCount();
    });
  }
}
