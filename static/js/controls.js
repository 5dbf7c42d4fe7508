// Small conveniences for forms. Every form also works without them.
(() => {
  const on = (selector, act) =>
    document.addEventListener("click", (event) => {
      const element = event.target.closest(selector);
      if (element) act(element, event);
    });

  on("[data-step]", (button) => {
    const input = button.parentElement.querySelector("input");
    const stepped = Math.round(Number(input.value)) + Number(button.dataset.step);
    input.value = Math.max(Number(input.min), Math.min(Number(input.max), stepped));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  on("[data-ticks]", (shape) => document.querySelector(`[data-name="${shape.dataset.ticks}"]`)?.click());

  on("[data-confirm]", (button, event) => confirm(button.dataset.confirm) || event.preventDefault());

  on("[data-copy]", async (button) => {
    const input = document.getElementById(button.dataset.copy);
    input.select();
    // Browsers keep the clipboard from plain HTTP, which a club's own network may well use.
    await (navigator.clipboard?.writeText(input.value) ?? document.execCommand("copy"));
    button.textContent = button.dataset.done;
  });

  on("body", (_, event) => {
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
  });

  for (const input of document.querySelectorAll("[data-time-zone]")) {
    input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
})();
