// A tap shows at once, and is not lost, however long its answer takes. Prices come from the server alone.
(() => {
  const SLOW_MS = 100; // a price that comes sooner never looks awaited
  const UNSEEN_MS = 250; // for so long after a late price has come, a press was meant for the one before
  const FORMS = "#table :is(.turn, .planner)";
  const STEPS = "[name=preset], [name=prefer], [name=renew], .stage [data-stay]";
  const { classList: look } = document.body;
  const isTable = ({ target }) => target?.id === "table";
  const isPress = ({ elt, triggeringEvent }) => !elt.matches("[data-preview]") && triggeringEvent?.type !== "refresh";

  // The next table that is shown takes these classes off again.
  const showPressed = (element) => element?.classList.add("is-pressed");
  const unpress = () => document.querySelectorAll(".is-pressed").forEach(({ classList }) => classList.remove("is-pressed"));
  document.addEventListener("input", ({ target }) => {
    document.querySelectorAll(`#table [data-ticks="${target.dataset.name}"]`).forEach(showPressed);
    const city = target.name === "cities" && document.querySelector(`#at-${CSS.escape(target.value)}[data-city]`);
    if (!city) return;
    city.classList.toggle("chosen", target.checked);
    city.classList.toggle("affordable", !target.checked);
  });

  // live.js shows no answer that is older than the last entry, so whichever it shows has the price.
  let slow, unseen;
  const awaitPrice = () => (slow ??= setTimeout(() => look.add("awaits-price"), SLOW_MS));
  document.addEventListener("input", ({ target }) => target.closest(FORMS) && awaitPrice());
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (!isTable(detail)) return;
    slow = clearTimeout(slow);
    if (!look.replace("awaits-price", "unseen-price")) return;
    clearTimeout(unseen);
    unseen = setTimeout(() => look.remove("unseen-price"), UNSEEN_MS);
  });
  // A price that never came is asked for again.
  document.addEventListener("refresh", () => {
    const isLost = slow && !document.querySelector("#table .htmx-request");
    if (isLost) document.querySelector(FORMS)?.dispatchEvent(new Event("input"));
  });

  // The answer to a press knows nothing of what was tapped meanwhile, so that is tapped again afterwards.
  let meanwhile = null;
  function remember(element, again) {
    const { id, name, value, form } = element;
    const find = () => document.getElementById(id) ?? document.querySelector(`.turn [name="${name}"][value="${CSS.escape(value)}"]`);
    if (element.closest(FORMS)) meanwhile?.push({ formId: form.id, find, again });
  }
  const tap = (element) => element.click();
  document.addEventListener(
    "click",
    (event) => {
      const button = meanwhile && event.target.closest(`[data-step], ${STEPS}`);
      if (!button) return;
      remember(button, tap);
      if (!button.matches(STEPS)) return;
      event.preventDefault();
      showPressed(button);
    },
    true,
  );
  document.addEventListener("input", ({ target, isTrusted }) => {
    const { type, checked, value } = target;
    if (type === "checkbox" || type === "radio") remember(target, (box) => box.checked === checked || tap(box));
    else if (isTrusted) remember(target, (field) => ((field.value = value), field.dispatchEvent(new Event("input", { bubbles: true }))));
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const { requestConfig: request, xhr } = detail;
    if (!isTable(detail) || !isPress(request)) return;
    const button = request.triggeringEvent?.submitter ?? request.elt;
    const [isStep, taps] = [button.matches(STEPS), []];
    showPressed(button);
    if (isStep) awaitPrice();
    meanwhile = taps;
    xhr.addEventListener("loadend", () => {
      if (meanwhile === taps) meanwhile = null;
      if (xhr.status !== 200) return unpress();
      for (const { formId, find, again } of taps) {
        const element = (isStep || document.getElementById(formId)) && find(); // never in the next turn
        if (element) again(element);
      }
    });
  });
})();
