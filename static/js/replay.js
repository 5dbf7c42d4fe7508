// Steps through a replay by keys, and keeps the address at the position shown.
(() => {
  document.addEventListener("keydown", (event) => {
    if (event.target.closest("#map-view, input, select, dialog") || event.altKey || event.metaKey) return;
    const way = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
    const unit = event.ctrlKey ? "round" : event.shiftKey ? "phase" : "move";
    if (way) document.getElementById(`${unit}-${way}`).click();
  });

  document.addEventListener("htmx:afterSwap", () => {
    history.replaceState(null, "", `?at=${document.getElementById("table").dataset.moves}`);
  });
})();
