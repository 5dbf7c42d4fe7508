// What is pressed or typed while a form is on its way. The server's half is powergrid/web/once.py.
(() => {
  // The server knows a second click by its token, so no answer that comes between the clicks may renew that.
  let leaving = false;
  addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
  addEventListener("pageshow", () => (leaving = false));
  const { callbacks } = Idiomorph.defaults;
  const mayUpdate = callbacks.beforeAttributeUpdated;
  callbacks.beforeAttributeUpdated = (name, element) =>
    !(leaving && element.name === "csrfmiddlewaretoken") && mayUpdate(name, element);

  // A second click would make the browser drop the first answer, and with it any session that it began.
  const REPEAT_MS = 10_000;
  let sent = {};
  addEventListener("submit", (event) => {
    const { target: form, submitter, timeStamp } = event;
    if (event.defaultPrevented || form.method !== "post") return;
    if (form === sent.form && submitter === sent.submitter && timeStamp - sent.timeStamp < REPEAT_MS) event.preventDefault();
    else sent = { form, submitter, timeStamp };
  });
  for (const fresh of ["input", "pageshow"]) addEventListener(fresh, () => (sent = {}));

  // A field for one line after another, as in chat, empties as it is sent. No answer touches it, and a line
  // that did not arrive is put back.
  const lineOf = (form) => form.querySelector(":scope:is(form) [data-line]");
  const lines = new WeakMap();
  document.addEventListener("htmx:beforeSend", ({ target: form, detail }) => {
    const field = lineOf(form);
    if (!field) return;
    lines.set(detail.xhr, { field, text: field.value });
    field.value = "";
  });

  // Sent while the last line is still on its way, a line waits for that.
  const waiting = new WeakMap();
  document.addEventListener("htmx:confirm", (event) => {
    const field = lineOf(event.target);
    if (field && !field.value.trim()) event.preventDefault();
    else if (field && event.target.matches(".htmx-request")) waiting.set(field, field.value);
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if (!lines.has(xhr)) return;
    const { field, text } = lines.get(xhr);
    lines.delete(xhr);
    if (!xhr.getResponseHeader("Form-Acted")) field.value = `${text} ${field.value}`.trim();
    else if (waiting.get(field) === field.value) setTimeout(() => field.form.requestSubmit());
    waiting.delete(field);
  });
})();
