// Counts down the last hour of a turn. It goes by the server's figure, since a device's clock may be wrong.
(() => {
  const ends = new WeakMap();
  setInterval(() => {
    for (const element of document.querySelectorAll("[data-seconds]")) {
      const { seconds, wording } = element.dataset;
      if (ends.get(element)?.seconds !== seconds) ends.set(element, { seconds, at: Date.now() + seconds * 1000 });
      const left = Math.max(0, Math.round((ends.get(element).at - Date.now()) / 1000));
      const shown = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      if (left < 3600) element.textContent = wording.replace("*", shown);
    }
  }, 1000);
})();
