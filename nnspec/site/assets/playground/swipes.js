// A slider jumps to a finger as it lands, before the browser knows that the finger is scrolling the page.

const LEAST_DRAG = 8; // px

/** Within root, a touched slider keeps its value, and sends no input, until the finger moves sideways. */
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
    held.slider.value = held.value;
    event.stopPropagation();
  });
  // A tap then acts as a click of the mouse. A swipe ends in pointercancel, while the finger is still down.
  for (const type of ["pointerup", "touchend", "touchcancel", "keydown"]) on(type, () => (held = null));
}
