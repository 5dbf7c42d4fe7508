// Pan and zoom by touch, mouse, wheel and keys; a tap on a city ticks it in the turn's form.
(() => {
  const svg = document.getElementById("map-view");
  if (!svg) return;
  const [width, height] = svg.dataset.size.split(" ").map(Number);
  const MAX_SCALE = 3;
  const READABLE_SCALE = 0.7;
  const TAP_SLOP = 6;
  const KEY_PAN = 60;
  const SLACK = 70; // past the edge, so that any city can be pulled from under the buttons
  const NOTE_HEIGHT = 140;
  const view = { x: width / 2, y: height / 2, scale: 1, moved: false };
  const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
  const fitScale = () => Math.min(svg.clientWidth / width, svg.clientHeight / height);

  function show() {
    const [w, h] = [svg.clientWidth / view.scale, svg.clientHeight / view.scale];
    svg.setAttribute("viewBox", `${view.x - w / 2} ${view.y - h / 2} ${w} ${h}`);
  }

  function draw() {
    view.scale = clamp(view.scale, fitScale(), Math.max(MAX_SCALE, fitScale()));
    const slack = view.scale > fitScale() ? SLACK / view.scale : 0;
    const within = (centre, seen, whole) =>
      seen >= whole + 2 * slack ? whole / 2 : clamp(centre, seen / 2 - slack, whole - seen / 2 + slack);
    view.x = within(view.x, svg.clientWidth / view.scale, width);
    view.y = within(view.y, svg.clientHeight / view.scale, height);
    show();
  }

  // Where the whole map would be too small to read, only the regions in play.
  function fit() {
    const [left, top, right, bottom] = svg.dataset.bounds.split(" ").map(Number);
    [view.x, view.y] = [(left + right) / 2, (top + bottom) / 2];
    const inPlay = Math.min(svg.clientWidth / (right - left), svg.clientHeight / (bottom - top));
    view.scale = fitScale() >= READABLE_SCALE ? fitScale() : inPlay;
    pan(0, 0);
  }

  // Until the reader moves it: the whole map where that is readable, else their network at full size.
  let lastHeight = 0;
  new ResizeObserver(() => {
    if (!svg.clientWidth) return;
    const grown = svg.clientHeight - lastHeight;
    lastHeight = svg.clientHeight;
    if (view.moved && Math.abs(grown) < NOTE_HEIGHT) {
      // A note has come or gone below the map: the cities must stay under the finger.
      view.y += grown / 2 / view.scale;
      return show();
    }
    if (!view.moved) {
      [view.x, view.y] = svg.dataset.focus.split(" ").map(Number);
      view.scale = fitScale() >= READABLE_SCALE ? fitScale() : 1;
    }
    draw();
  }).observe(svg.parentElement);

  function pan(dx, dy) {
    view.x += dx / view.scale;
    view.y += dy / view.scale;
    view.moved = true;
    draw();
  }

  function zoom(factor, clientX, clientY) {
    const box = svg.getBoundingClientRect();
    const [dx, dy] = clientX === undefined ? [0, 0] : [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
    const before = view.scale;
    view.scale = clamp(before * factor, fitScale(), MAX_SCALE);
    pan(dx * (view.scale / before - 1), dy * (view.scale / before - 1));
  }

  const pointers = new Map();
  let travelled = 0;
  svg.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, event);
  });
  addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    pointers.set(event.pointerId, event);
    travelled += apart(event, last);
    if (other) zoom(apart(event, other) / (apart(last, other) || 1), other.clientX, other.clientY);
    else if (travelled > TAP_SLOP) pan(last.clientX - event.clientX, last.clientY - event.clientY);
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => pointers.delete(event.pointerId));

  svg.addEventListener("click", (event) => {
    const { city, why } = event.target.closest("[data-city], [data-why]")?.dataset ?? {};
    if (travelled > TAP_SLOP) return;
    view.moved = true;
    document.getElementById("map-note").textContent = why ?? "";
    document.querySelector(`.turn [name=cities][value="${city}"]`)?.click();
  });

  // A city ticked in the list comes into sight.
  document.addEventListener("change", ({ target }) => {
    const city = target.matches(".turn [name=cities]:checked") && document.getElementById(`at-${target.value}`);
    if (!city || !svg.clientWidth) return;
    const [seen, at] = [svg.getBoundingClientRect(), city.getBoundingClientRect()];
    const beyond = (low, high, least, most) => Math.min(0, low - least) + Math.max(0, high - most);
    const [dx, dy] = [beyond(at.left, at.right, seen.left, seen.right), beyond(at.top, at.bottom, seen.top, seen.bottom)];
    if (dx || dy) pan(dx + Math.sign(dx) * KEY_PAN, dy + Math.sign(dy) * KEY_PAN);
  });

  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.clientX, event.clientY);
    },
    { passive: false },
  );

  const actions = { in: () => zoom(1.4), out: () => zoom(1 / 1.4), fit };
  const keys = {
    ArrowLeft: () => pan(-KEY_PAN, 0),
    ArrowRight: () => pan(KEY_PAN, 0),
    ArrowUp: () => pan(0, -KEY_PAN),
    ArrowDown: () => pan(0, KEY_PAN),
    "+": actions.in,
    "=": actions.in,
    "-": actions.out,
    0: actions.fit,
  };
  svg.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  document.addEventListener("click", (event) => actions[event.target.closest("[data-zoom]")?.dataset.zoom]?.());
})();
