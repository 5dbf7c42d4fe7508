// The Play page. All of it also works without this.
(() => {
  // The page of a search that has found its table leads there at once, so Back must not return to it.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const table = event.target.id === "quick-ask" && event.detail.xhr.getResponseHeader("HX-Redirect");
    if (!table) return;
    event.preventDefault();
    location.replace(table);
  });

  // The address keeps the filters, for a reload and for passing on. It need not name a search.
  const showInAddress = (entries) => {
    const query = new URLSearchParams([...entries].filter(([name, value]) => value && name !== "search"));
    history.replaceState(null, "", `${document.getElementById("filters").getAttribute("hx-get")}${query.size ? "?" : ""}${query}`);
  };
  if (location.search.includes("search=")) showInAddress(new URLSearchParams(location.search));
  document.addEventListener("change", ({ target: { form } }) => form?.id === "filters" && showInAddress(new FormData(form)));

  addEventListener("pagehide", () => {
    const form = document.querySelector("[data-away]");
    if (!form) return;
    navigator.sendBeacon(form.dataset.away, new URLSearchParams({ away: "", csrfmiddlewaretoken: form.csrfmiddlewaretoken.value }));
  });

  // Some browsers no longer count the tap by the time that the link has come. Then its button does it.
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "made-link") return;
    const [field, button] = target.querySelectorAll("input, button");
    field.select();
    const copied = () => (button.textContent = button.dataset.done);
    if (document.execCommand("copy")) copied();
    else navigator.clipboard?.writeText(field.value).then(copied, () => button.focus());
  });
})();
