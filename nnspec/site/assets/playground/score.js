// What the page can tell of the network: the rows that are right, and what that shows.

export function rowsRight({ model, verdicts }) {
  return verdicts.slice(0, model.counted).filter(Boolean).length;
}

/** The key of the words beside the score, or null. Python has said what the best can be. */
export function outcomeOf(frame) {
  const { model, refuting, counts } = frame;
  if (refuting.some(Boolean)) return "ranges_refuted";
  if (rowsRight(frame) < model.counted || !counts) return null;
  if (model.data.some((entry, n) => fallsShort(entry, counts[n]))) return null;
  if (model.data.some((entry, n) => counts[n].right < entry.needed)) return "partly_checked";
  return model.outcome;
}

function fallsShort({ needed }, { right, unsure }) {
  return right + unsure < needed;
}

export function rowsText(words, right, total) {
  return words.rows_right
    .replace("{n}", right.toLocaleString("en"))
    .replace("{total}", total.toLocaleString("en"));
}

/** The state and the text of a data entry's badge. `count` is missing while it is being made. */
export function dataScore(entry, count, words) {
  if (!count) return { state: "open", text: `${entry.file}: ${words.counting}` };
  let text = `${entry.file}: ${rowsText(words, count.right, entry.total)}${entry.remark}`;
  if (count.unsure) text += words.rows_too_near.replace("{n}", count.unsure.toLocaleString("en"));
  if (fallsShort(entry, count)) return { state: "fail", text };
  const passes = entry.decides && count.right >= entry.needed;
  return { state: passes ? "pass" : "open", text };
}
