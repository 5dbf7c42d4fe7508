// The table comes in parts, and only those that this page lacks. The server's half is games/live/parts.py.
// Each answer is made whole from the parts that its own request listed, so their order does not matter.
(() => {
  const MARK = /<!--(\+[\w+/]*|=\d+-\d+)-->/;
  const named = (parts) => parts.filter(({ name }) => name);

  // The first parts are read from the page, before any other script has touched it.
  function readPage(table) {
    const walker = document.createTreeWalker(table, NodeFilter.SHOW_COMMENT);
    const marks = [];
    while (walker.nextNode()) if (walker.currentNode.data.startsWith("+")) marks.push(walker.currentNode);
    const names = marks.map(({ data }) => data.slice(1));
    const cut = Math.random(); // an attribute may hold a user's text that looks like a mark
    for (const mark of marks) mark.data = cut;
    const [, ...texts] = table.innerHTML.split(`<!--${cut}-->`);
    for (const mark of marks) mark.remove();
    table.normalize();
    return named(texts.map((text, at) => ({ name: names[at], text })));
  }

  function readAnswer(answer, listed) {
    const [first, ...rest] = answer.split(MARK);
    const parts = [{ text: first }];
    for (let at = 0; at < rest.length; at += 2) {
      const [kind, value] = [rest[at][0], rest[at].slice(1)];
      const [from, to] = value.split("-").map(Number);
      parts.push(...(kind === "+" ? [{ name: value, text: rest[at + 1] }] : listed.slice(from, to + 1)));
    }
    return parts;
  }

  let held = readPage(document.getElementById("table"));
  const listedBy = new WeakMap();
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.target.id !== "table") return;
    detail.headers["Table-Parts"] = held.map(({ name }) => name).join("");
    listedBy.set(detail, held);
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!listedBy.has(detail.requestConfig) || detail.xhr.status !== 200) return;
    const parts = readAnswer(detail.serverResponse, listedBy.get(detail.requestConfig));
    detail.serverResponse = parts.map(({ text }) => text).join("");
    held = named(parts);
  });
})();
