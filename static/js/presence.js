// Tells the site that this page is open. Asleep or forgotten, it falls silent, and soon counts as closed.
(() => {
  const BEAT_MS = 30_000;
  const FORGOTTEN_MS = 600_000; // in the background
  let socket = null;
  let seenAt = Date.now();
  const beat = () => (!document.hidden || Date.now() < seenAt + FORGOTTEN_MS) && socket?.send("here");
  document.addEventListener("htmx:wsOpen", ({ detail }) => {
    socket = detail.socketWrapper;
    beat();
  });
  document.addEventListener("htmx:wsClose", () => {
    socket = null;
    delete document.body.dataset.present;
  });
  document.addEventListener("visibilitychange", () => {
    seenAt = Date.now();
    beat();
  });
  setInterval(beat, BEAT_MS);
})();
