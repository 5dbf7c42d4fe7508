// Pieces that an update has brought arrive one mover after another. The table is whole and usable at once.
// A piece is a `data-piece` within a `data-pieces`, and belongs to the nearest `data-owner`.
(() => {
  const ARRIVAL_MS = 380;
  const BETWEEN_MOVERS_MS = 420;
  const BETWEEN_PIECES_MS = 70;
  const LONGEST_WAIT_MS = 2100; // five bots' worth
  const FRAMES = [{ opacity: 0, scale: "var(--arrives-from, 1.7)", offset: 0 }];
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const ownerOf = (piece) => piece.closest("[data-owner]")?.dataset.owner;

  // By what they are, since an update may reuse one piece's element for another.
  function pieces() {
    const found = new Map();
    for (const piece of document.querySelectorAll("#table [data-pieces] [data-piece]")) {
      let key = [piece.closest("[data-pieces]").dataset.pieces, ownerOf(piece), piece.dataset.piece].join();
      while (found.has(key)) key += "+";
      found.set(key, piece);
    }
    return found;
  }

  let known = pieces();
  let running = [];
  let freeAt = 0;
  const starts = new Map();
  function finish() {
    running.splice(0).forEach((animation) => animation.cancel());
    starts.clear();
    freeAt = 0;
  }

  function schedule(keys, now) {
    const movers = document.getElementById("table").dataset.movers.split(" ");
    const place = (key) => movers.indexOf(ownerOf(known.get(key))) + 1 || Infinity;
    for (const mover of [...new Set(keys.map(place))].sort()) {
      const at = Math.min(Math.max(now, freeAt), now + LONGEST_WAIT_MS);
      const own = keys.filter((key) => place(key) === mover);
      own.forEach((key, order) => starts.set(key, at + order * Math.min(BETWEEN_PIECES_MS, BETWEEN_MOVERS_MS / own.length)));
      if (mover !== Infinity) freeAt = at + BETWEEN_MOVERS_MS;
    }
  }

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (detail.target?.id !== "table") return;
    const [before, now] = [known, performance.now()];
    known = pieces();
    if (calm.matches || document.hidden) return finish();
    schedule([...known.keys()].filter((key) => !before.has(key)), now);
    running.splice(0).forEach((animation) => animation.cancel());
    for (const [key, at] of starts) {
      const timing = { id: "arrival", duration: ARRIVAL_MS, delay: at - now, easing: "ease-out", fill: "backwards" };
      if (known.has(key) && at + ARRIVAL_MS > now) running.push(known.get(key).animate(FRAMES, timing));
      else starts.delete(key);
    }
  });

  // Whoever acts must see everything.
  for (const act of ["pointerdown", "keydown"]) addEventListener(act, finish, true);
})();
