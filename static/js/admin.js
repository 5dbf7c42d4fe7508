// Small helps for the admin's forms. The server checks all of it again.
(() => {
  const DOUBLE_CLICK_MS = 3000;
  let sentAt = -Infinity;
  document.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });

  // A preview follows its choices at once, so that what is confirmed is what they show.
  for (const form of document.querySelectorAll("form[data-sends-itself]")) {
    form.addEventListener("change", () => form.submit());
  }

  // A season's form shows only the settings that its game and its format have.
  const USUAL_FINAL = 4;
  const game = document.querySelector("select[data-games]");
  if (!game) return;
  const fit = () => {
    const [kind, edition] = game.value.split("/");
    const { boards, editions, regions, orders, seats } = JSON.parse(game.dataset.games)[kind];
    for (const row of document.querySelectorAll(".field-boards, .field-random_boards")) row.hidden = !boards;
    // A ticked board stays, so that the server says why it does not fit.
    for (const board of document.querySelectorAll("[name=boards]")) {
      board.disabled = boards && !board.checked && !editions[board.value]?.includes(edition);
    }
    document.querySelector(".field-pick_regions").hidden = !regions;
    document.querySelector(".field-quick_auctions").hidden = !orders;
    const { format, finalists } = game.form.elements;
    const isCup = format.value === "cup";
    for (const row of document.querySelectorAll(".field-division_count, .field-movers")) row.hidden = isCup;
    document.querySelector(".field-semifinalists").hidden = !isCup;
    document.querySelector(".field-finalists .help").hidden = isCup; // it speaks of a league
    if (isCup && finalists.value === "0") finalists.value = USUAL_FINAL;
    for (const size of document.querySelectorAll("[name=table_sizes]")) {
      size.disabled = !seats.includes(Number(size.value));
      document.querySelector(`.field-points_${size.value}`).hidden = size.disabled;
    }
  };
  game.form.addEventListener("change", fit);
  fit();
})();
