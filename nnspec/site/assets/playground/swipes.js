// A slider jumps to a finger as it lands, before the browser knows that the finger is scrolling.

const LEAST_DRAG = 8; // px

/** A touched slider keeps its value, and sends no input, until it is tapped or dragged sideways. */
export function ignoreSwipes(root) {
  let held = null; // the slider under the finger, its value, and where the finger landed

  function on(type, listener) {
    root.addEventListener(type, listener, { capture: true, passive: true });
  }

  function release() {
    held = null;
  }

  on("pointerdown", ({ pointerType, target, clientX, clientY }) => {
    release();
    if (pointerType === "mouse" || target.type !== "range") return;
    held = { slider: target, value: target.value, x: clientX, y: clientY };
  });

  on("pointermove", ({ clientX, clientY }) => {
    if (!held) return;
    const across = Math.abs(clientX - held.x);
    const down = Math.abs(clientY - held.y);
    if (across > LEAST_DRAG && across > down) release();
  });

  on("input", (event) => {
    if (event.target !== held?.slider) return;
    held.asked = held.slider.value;
    held.slider.value = held.value;
    event.stopPropagation();
  });

  on("pointerup", ({ clientY }) => {
    if (!held) return;
    const { slider, asked, y } = held;
    release();
    const isTap = asked && Math.abs(clientY - y) < LEAST_DRAG;
    if (!isTap) return;
    slider.value = asked;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // A swipe gives pointercancel while the finger is still down, so that does not end the hold.
  for (const type of ["touchend", "touchcancel", "keydown"]) on(type, release);
}
