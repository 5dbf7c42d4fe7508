// The table's sheets, and focus after a move.
(() => {
  const sheet = document.getElementById("sheet");

  // A sheet docks beside the map, and the table stays in use.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-sheet]");
    if (link && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      await htmx.ajax("GET", link.href, { source: sheet, target: sheet, swap: "innerHTML" });
      if (!sheet.open && sheet.childElementCount) sheet.show();
      sheet.querySelector("[aria-current]")?.focus();
    } else if (event.target.closest("[data-close]")) {
      event.preventDefault();
      sheet.close();
    } else if (event.target.matches(".tabs input")) sheet.close();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && sheet.close());

  // An open chat marks messages as read, and a sheet may have changed what the table shows.
  sheet.addEventListener("close", () => {
    sheet.replaceChildren();
    htmx.trigger(document.body, "refresh");
  });

  // Once a move is played, start again at the top: the next turn may already be there.
  // After a mere step within a turn, such as placing a die, stay on its button.
  let pressed = null;
  let opening = false;
  document.addEventListener("submit", ({ submitter }) => (pressed = submitter?.closest("[data-stay]")?.id), true);
  const stayedOn = ({ verb, parameters } = {}) => verb === "post" && parameters.play && pressed && document.getElementById(pressed);
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    opening = detail.requestConfig.elt.matches("[data-opens]");
    // Chromium scrolls to a focused button that the update moves, even one in the dock.
    if (detail.shouldSwap && stayedOn(detail.requestConfig)) document.getElementById(pressed).blur();
  });
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    const { verb, parameters } = detail.requestConfig ?? {};
    const hasPlayed = verb === "post" && parameters.play && !document.getElementById(`turn-${parameters.decision}`);
    const again = stayedOn(detail.requestConfig);
    if (again) again.focus({ preventScroll: true });
    else if (opening || hasPlayed || (verb === "post" && parameters.take_back)) {
      document.getElementById("tab-turn").checked = true;
      document.getElementById("heading").focus();
    }
  });
})();
