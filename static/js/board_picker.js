// Search in the board picker: every word must be in a board's name, its line or its special rules.
(() => {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  document.addEventListener("input", ({ target }) => {
    if (target.id !== "board-search") return;
    const words = plain(target.value).split(/\s+/);
    for (const card of document.querySelectorAll(".board-card")) {
      const about = card.querySelector("[data-notes]");
      const text = plain(`${about.textContent} ${about.dataset.notes}`);
      card.toggleAttribute("data-missed", !words.every((word) => text.includes(word)));
    }
  });

  // Enter would send the form and open a table. It goes to the first board found instead.
  document.addEventListener("keydown", (event) => {
    if (event.target.id !== "board-search" || event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const isShown = (control) => control.offsetParent && control.closest(".board-card").offsetWidth > 1;
    const first = [...document.querySelectorAll("a.board-card, .board-card input")].find(isShown);
    first?.focus();
    if (event.target.value.trim() && !first?.checked) first?.click();
  });
})();
