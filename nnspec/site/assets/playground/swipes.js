// A slider jumps to a finger as it lands, before the browser knows that the finger is scrolling the page.

const LEAST_DRAG = 8; // px

/** Within root, a touched slider keeps its value, and sends no input, until it is tapped or dragged sideways. */
export function ignoreSwipes(root) {
  let held = null;
  const on = (type, listener) => root.addEventListener(type, listener, { capture: true, passive: true });
  on("pointerdown", ({ pointerType, target, clientX, clientY }) => {
    const isTouched = pointerType !== "mouse" && target.type === "range";
    held = isTouched ? { slider: target, value: target.value, x: clientX, y: clientY } : null;
  });
  on("pointermove", ({ clientX, clientY }) => {
    if (held && Math.abs(clientX - held.x) > Math.max(LEAST_DRAG, Math.abs(clientY - held.y))) held = null;
  });
  on("input", (event) => {
    if (event.target !== held?.slider) return;
    [held.asked, held.slider.value] = [held.slider.value, held.value];
    event.stopPropagation();
  });
  on("pointerup", ({ clientY }) => {
    const tapped = held?.asked && Math.abs(clientY - held.y) < LEAST_DRAG && held;
    held = null;
    if (!tapped) return;
    tapped.slider.value = tapped.asked;
    tapped.slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  // A swipe gives pointercancel while the finger is still down, so that does not end the hold.
  for (const type of ["touchend", "touchcancel", "keydown"]) on(type, () => (held = null));
}
