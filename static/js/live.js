// Keeps a page current, without disturbing what its reader is doing.
(() => {
  const POLL_MS = 60_000;
  const LIVE_POLL_MS = 4000;
  const RETRY_MS = 200;
  const trouble = document.getElementById("trouble");

  // The socket replays nothing, so also ask on reconnecting, on coming back, and slowly all the time.
  const refresh = () => htmx.trigger(document.body, "refresh");
  const refreshIfSeen = () => document.hidden || refresh();
  // News of one's own move arrives before its answer. That brings the version, so nothing is left to ask.
  const SENDING = "form[method=post].htmx-request";
  const STORING = "[data-stored] .htmx-request";
  // The stamp speaks only for the table, and not for a chat that is open beside it.
  const shows = (version) =>
    document.getElementById("stamp")?.value.startsWith(`${version}.`) && !document.querySelector("[hx-trigger*=refresh]:not(#table)");
  const refreshWhenSent = (version) => {
    if (document.querySelector(SENDING)) setTimeout(refreshWhenSent, 50, version);
    else if (!shows(version)) refresh();
  };
  document.addEventListener("htmx:wsBeforeMessage", ({ detail }) => {
    const [word, ...numbers] = (detail.message ?? "").split(" ");
    if (word === "present") document.body.dataset.present = numbers.join(" "); // where no update removes it
    else refreshWhenSent(numbers[0]);
  });
  document.addEventListener("htmx:wsOpen", refresh);
  document.addEventListener("visibilitychange", refreshIfSeen);
  addEventListener("online", refreshIfSeen);
  addEventListener("pageshow", (event) => event.persisted && refresh());
  setInterval(refreshIfSeen, POLL_MS);

  // A live clock cannot wait a minute for a socket that is down.
  let isConnected = false;
  document.addEventListener("htmx:wsOpen", () => (isConnected = true));
  document.addEventListener("htmx:wsClose", () => (isConnected = false));
  setInterval(() => !isConnected && document.getElementById("clocks") && refresh(), LIVE_POLL_MS);

  const isRefresh = (request) => request?.triggeringEvent?.type === "refresh";
  const isPreview = (request) => request.elt.hasAttribute("data-preview");

  // htmx queues a refresh behind a running one, but forgets it if that answer changes the part's attributes.
  let owed = false;
  document.addEventListener("refresh", () => (owed = true), true);
  document.addEventListener("htmx:beforeRequest", ({ detail }) => isRefresh(detail.requestConfig) && (owed = false));
  document.addEventListener("htmx:afterSettle", () => setTimeout(() => owed && refresh()));

  // Refreshes and previews overlap. One that was asked for before the latest entry, or before the answer
  // already shown, would undo it; so each part of the page remembers how recent it is.
  let clock = 0;
  let answered = null;
  const recency = new WeakMap();
  const touch = (event) => event.composedPath().forEach((part) => recency.set(part, ++clock));
  document.addEventListener("input", (event) => event.target.form && touch(event), true);
  document.addEventListener("submit", touch, true);
  document.addEventListener("htmx:beforeRequest", ({ detail }) => recency.set(detail.xhr, ++clock));
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { requestConfig: request, target, xhr } = detail;
    const background = isRefresh(request) || isPreview(request);
    const isEarly = target.querySelector(SENDING) || (isRefresh(request) && target.querySelector(STORING));
    if (background && (recency.get(xhr) < recency.get(target) || isEarly)) {
      if (detail.shouldSwap && isRefresh(request)) setTimeout(refresh, RETRY_MS);
      detail.shouldSwap = false;
    } else if (detail.shouldSwap) {
      recency.set(target, background && request.verb === "get" ? recency.get(xhr) : ++clock);
      answered = request;
    }
  });

  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => {
    if (name === "open" || element.dataset.keep === name) return false;
    if (!["value", "checked", "selected"].includes(name) || element.matches("button, [type=hidden]")) return true;
    // A refresh touches only entries that the site stores. Neither it nor a preview touches the one being typed.
    const typing = element === document.activeElement && name === "value";
    if (isRefresh(answered)) return !typing && Boolean(element.closest("[data-stored]"));
    return !(typing && isPreview(answered));
  };

  // A second tap while a form is on its way would only be refused.
  document.addEventListener("htmx:confirm", (event) => {
    if (event.target.matches(SENDING)) event.preventDefault();
  });

  let failedForm = null;
  const report = (cause) => (event) => {
    if (isRefresh(event.detail.requestConfig)) return;
    const { xhr } = event.detail;
    const explains = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") && [413, 429].includes(xhr.status);
    trouble.textContent = explains ? xhr.responseText : trouble.dataset[cause];
    trouble.hidden = false;
    failedForm = event.detail.requestConfig.elt.closest("form")?.id;
  };
  // Only the answer may have been lost. Once the turn is gone, "try again" would mean the next one.
  document.addEventListener("htmx:afterSwap", () => {
    if (failedForm && !document.getElementById(failedForm)) trouble.hidden = true;
  });
  document.addEventListener("htmx:sendError", report("offline"));
  document.addEventListener("htmx:timeout", report("offline"));
  document.addEventListener("htmx:responseError", report("failed"));
  document.addEventListener("htmx:responseError", (event) => {
    // The reader has been removed from a private table.
    if (isRefresh(event.detail.requestConfig) && event.detail.xhr.status === 404) location.reload();
  });
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (!isRefresh(event.detail.requestConfig)) trouble.hidden = true;
  });
})();
