// The style sheet hides the original while the switch is off; this only remembers the choice.
{
  const key = "nnspec.original";
  const box = document.getElementById("nn-show-original");
  try {
    // On pageshow too: going back, a browser restores the box as it was left.
    const recall = () => (box.checked = localStorage.getItem(key) !== "hidden");
    recall();
    addEventListener("pageshow", recall);
    box.addEventListener("change", () => localStorage.setItem(key, box.checked ? "shown" : "hidden"));
  } catch {
    // Storage is blocked, so the switch holds for this page only.
  }
}
