// Counts down the last hour of a turn. It goes by the server's figure, since a device's clock may be wrong.
// A live clock shows the time `beyond` its bank, and the bank at `most` its balance.
(() => {
  const LOW_SECONDS = 15;
  const ends = new WeakMap();
  function tick() {
    for (const element of document.querySelectorAll("[data-seconds]")) {
      const { seconds, until, wording, beyond = 0, most = Infinity } = element.dataset;
      const told = `${until} ${seconds}`;
      if (ends.get(element)?.told !== told) ends.set(element, { told, at: Date.now() + seconds * 1000 });
      const whole = (ends.get(element).at - Date.now()) / 1000;
      const left = Math.ceil(Math.max(0, Math.min(whole - beyond, most)));
      const shown = (wording ?? "*").replace("*", `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
      if ((left < 3600 || !wording) && element.textContent !== shown) element.textContent = shown;
      element.classList.toggle("spent", !left);
      element.classList.toggle("low", whole <= LOW_SECONDS);
    }
  }
  tick();
  setInterval(tick, 250);
  document.addEventListener("htmx:afterSwap", tick);
})();
