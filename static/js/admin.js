// Small helps for the admin's forms. The server checks all of it again.
(() => {
  const DOUBLE_CLICK_MS = 3000;
  let sentAt = -Infinity;
  document.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });

  // A season's form shows only the settings that its game has.
  const game = document.querySelector("select[data-games]");
  if (!game) return;
  const fit = () => {
    const { boards, orders, seats } = JSON.parse(game.dataset.games)[game.value.split("/")[0]];
    document.querySelector(".field-boards").hidden = !boards;
    document.querySelector(".field-quick_auctions").hidden = !orders;
    for (const size of document.querySelectorAll("[name=table_sizes]")) {
      size.disabled = !seats.includes(Number(size.value));
      document.querySelector(`.field-points_${size.value}`).hidden = size.disabled;
    }
  };
  game.addEventListener("change", fit);
  fit();
})();
