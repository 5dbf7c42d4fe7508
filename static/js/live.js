// Keeps a page current, without disturbing what its reader is doing.
(() => {
  const POLL_MS = 60_000;
  const trouble = document.getElementById("trouble");

  // The socket replays nothing, so also ask on reconnecting, on coming back, and slowly all the time.
  const refresh = () => htmx.trigger(document.body, "refresh");
  const refreshIfSeen = () => document.hidden || refresh();
  document.addEventListener("htmx:wsMessage", refresh);
  document.addEventListener("htmx:wsOpen", refresh);
  document.addEventListener("visibilitychange", refreshIfSeen);
  addEventListener("online", refreshIfSeen);
  addEventListener("pageshow", (event) => event.persisted && refresh());
  setInterval(refreshIfSeen, POLL_MS);

  const isRefresh = (request) => request?.triggeringEvent?.type === "refresh";
  let answered = null;
  document.addEventListener("htmx:beforeSwap", (event) => (answered = event.detail.requestConfig));

  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => {
    if (name === "open" || element.dataset.keep === name) return false;
    if (!["value", "checked", "selected"].includes(name) || element.matches("button, [type=hidden]")) return true;
    // A refresh touches no entry, and a preview not the one that is being typed.
    const typing = element === document.activeElement && name === "value";
    return !isRefresh(answered) && !(typing && answered.elt.hasAttribute("data-preview"));
  };

  // A second tap while a form is on its way would only be refused.
  document.addEventListener("htmx:confirm", (event) => {
    if (event.target.matches("form[method=post].htmx-request")) event.preventDefault();
  });

  const report = (cause) => (event) => {
    if (isRefresh(event.detail.requestConfig)) return;
    trouble.textContent = trouble.dataset[cause];
    trouble.hidden = false;
  };
  document.addEventListener("htmx:sendError", report("offline"));
  document.addEventListener("htmx:timeout", report("offline"));
  document.addEventListener("htmx:responseError", report("failed"));
  document.addEventListener("htmx:responseError", (event) => {
    // The reader has been signed out, or removed from a private table.
    if (isRefresh(event.detail.requestConfig) && event.detail.xhr.status === 404) location.reload();
  });
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (!isRefresh(event.detail.requestConfig)) trouble.hidden = true;
  });
})();
