// The style sheet hides the original while the switch is off; this only remembers the choice.
{
  const key = "nnspec.original";
  const box = document.getElementById("nn-show-original");
  const recall = () => {
    box.checked = localStorage.getItem(key) !== "hidden";
  };
  const remember = () => localStorage.setItem(key, box.checked ? "shown" : "hidden");
  try {
    recall();
    addEventListener("pageshow", recall); // Going back, a browser restores the box as it was left.
    box.addEventListener("change", remember);
  } catch {
    // Storage is blocked, so the switch holds for this page only.
  }
}
