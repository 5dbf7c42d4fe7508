// Pan and zoom by touch, mouse, wheel and keys; a tap on a city ticks it in the turn's form or the plan.
(() => {
  const svg = document.getElementById("map-view");
  if (!svg) return;
  const [map, legend, buttons, finder] = ["map", "legend", "zoom", "find-new"].map((id) => document.getElementById(id));
  const [width, height] = svg.dataset.size.split(" ").map(Number);
  const MAX_SCALE = 3;
  const OPENING_SCALES = { least: 0.8, most: 1.15, step: 0.02 };
  const WHOLE_FROM = 0.93; // the scale at which the faded names still need not grow
  const SCALE_FOR_CORNERS = 0.08; // given up, at most, to keep the legend and the buttons on the map
  const LEAST_TYPE = 12;
  const FULL_SIZE = 0.995; // the scale above which type of that size is still as good as whole
  const PHONE_WIDTH = 500;
  const MARGIN = 8;
  const CORNER_INSET = 12; // as in map.css
  const CORNERS = ["top-right", "bottom-right", "bottom-left", "top-left"];
  const TAP_SLOP = 6;
  const KEY_PAN = 60;
  const SLACK = 70; // past the edge, so that any city can be pulled from under the buttons
  const NOTE_HEIGHT = 140;
  const CITY_BOXES = "#table [name=cities]";
  const view = { x: width / 2, y: height / 2, scale: 1, moved: false, panned: false };
  const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
  const ground = { x: width / 2, y: height / 2, w: width, h: height };
  let whole = ground; // with any names that have grown past its edge
  const fitScale = ({ w, h } = whole) => Math.min(svg.clientWidth / w, svg.clientHeight / h);

  // A box is a middle and a size: { x, y, w, h }, in the map's units.
  const overlap = (a, b) => Math.abs(a.x - b.x) * 2 < a.w + b.w && Math.abs(a.y - b.y) * 2 < a.h + b.h;
  const holds = (a, b) => Math.abs(a.x - b.x) * 2 <= a.w - b.w && Math.abs(a.y - b.y) * 2 <= a.h - b.h;
  const sight = ({ x, y, scale } = view) => ({ x, y, w: svg.clientWidth / scale, h: svg.clientHeight / scale });
  function around(boxes) {
    const ends = (middle, size) => boxes.flatMap((box) => [box[middle] - box[size] / 2, box[middle] + box[size] / 2]);
    const [[left, right], [top, bottom]] = [ends("x", "w"), ends("y", "h")].map((all) => [Math.min(...all), Math.max(...all)]);
    return { x: (left + right) / 2, y: (top + bottom) / 2, w: right - left, h: bottom - top };
  }
  function placed(group, { width: w, height: h }) {
    const { e: x, f: y } = group.transform.baseVal[0].matrix;
    return { x, y, w, h };
  }
  function cityBox(capsule) {
    const body = capsule.querySelector(".body");
    return placed(capsule, { width: body.width.baseVal.value, height: body.height.baseVal.value });
  }

  // The cities in play, their names and the links' costs. Type keeps its size on the screen as the map shrinks.
  let parts = null;
  const typeSize = (scale) => Math.ceil((10 * LEAST_TYPE) / Math.max(scale, parts.leastScale)) / 10;
  const labelsAt = (size) =>
    parts.labels.map(({ x, y, ems, usual, grows }) => {
      const em = Math.max(usual, size);
      return { x: x + (grows * ems * em) / 2, y, w: ems * em, h: 0.8 * em };
    });
  const inPlay = (scale) => [...parts.cities, ...parts.marks, ...labelsAt(typeSize(scale))];
  function measure() {
    const labels = (selector, usual) =>
      [...svg.querySelectorAll(selector)].map((text) => ({
        x: text.x.baseVal[0].value,
        y: text.y.baseVal[0].value,
        ems: text.getComputedTextLength() / parseFloat(getComputedStyle(text).fontSize),
        usual,
        grows: text.matches(".right") - text.matches(".left"),
      }));
    const cities = [...svg.querySelectorAll(".capsule")].map(cityBox);
    const marks = [...svg.querySelectorAll("#map-marks > g")].map((mark) => placed(mark, mark.getBBox()));
    parts = { cities, marks, labels: [...labels(".names text", 13), ...labels(".costs text", 12)], leastScale: OPENING_SCALES.least };
    const collide = (boxes) => boxes.some((box, at) => [...cities, ...boxes.slice(at + 1)].some((other) => overlap(box, other)));
    while (parts.leastScale < 0.99 && collide(labelsAt(typeSize(0)))) parts.leastScale += OPENING_SCALES.step;
  }

  const unseenHouses = () =>
    [...svg.querySelectorAll(".capsule:has(.new)")].map(cityBox).filter((city) => !holds(sight(), city));

  let shownHeight = 0;
  function show() {
    // A note or a button has come or gone below the map: the cities must stay under the finger.
    const grown = svg.clientHeight - shownHeight;
    if (Math.abs(grown) < NOTE_HEIGHT) view.y += grown / 2 / view.scale;
    shownHeight = svg.clientHeight;
    const { x, y, w, h } = sight();
    svg.setAttribute("viewBox", `${x - w / 2} ${y - h / 2} ${w} ${h}`);
    // Outside the table, where no update removes it.
    document.body.style.setProperty("--least", `${view.scale > FULL_SIZE ? 0 : typeSize(view.scale)}px`);
  }

  function showWithFinder() {
    show();
    finder.hidden = !unseenHouses().length;
    show();
  }

  function onMap({ x, y, scale }) {
    const slack = scale > fitScale() ? SLACK / scale : 0;
    const seen = sight({ x, y, scale });
    const [dx, dy] = [whole.w - seen.w, whole.h - seen.h].map((more) => Math.max(0, more / 2 + slack));
    return { x: clamp(x, whole.x - dx, whole.x + dx), y: clamp(y, whole.y - dy, whole.y + dy), scale };
  }

  function draw() {
    view.scale = clamp(view.scale, fitScale(), Math.max(MAX_SCALE, fitScale()));
    Object.assign(view, onMap(view));
    shownHeight = svg.clientHeight;
    showWithFinder();
  }

  // Puts the legend and the buttons in corners where they would cover nothing, if there are such.
  function takeCorners(at) {
    const [seen, boxes] = [sight(at), inPlay(at.scale)];
    const free = (aid) =>
      [aid.dataset.corner, ...CORNERS].filter((corner) => {
        const [w, h] = [aid.offsetWidth / at.scale, aid.offsetHeight / at.scale];
        const [dx, dy] = [seen.w - w, seen.h - h].map((room) => room / 2 - CORNER_INSET / at.scale);
        const [x, y] = [at.x + (corner.endsWith("left") ? -dx : dx), at.y + (corner.startsWith("top") ? -dy : dy)];
        return !boxes.some((box) => overlap(box, { x, y, w: w + MARGIN, h: h + MARGIN }));
      });
    const pairs = free(buttons).flatMap((one) => free(legend).map((other) => [one, other]));
    const pair = pairs.find(([one, other]) => one !== other);
    if (pair) [buttons.dataset.corner, legend.dataset.corner] = pair;
    return Boolean(pair);
  }

  function regionsFitted() {
    const { x, y, w, h } = around(inPlay(0));
    const scale = Math.min((svg.clientWidth - 2 * MARGIN) / w, (svg.clientHeight - 2 * MARGIN) / h);
    return { x, y, w, h, scale: Math.max(fitScale(), Math.min(scale, OPENING_SCALES.most)) };
  }

  // The views that show all in play and can be read, best first.
  function* openings() {
    if (fitScale() > Math.min(0.99, Math.max(WHOLE_FROM, parts.leastScale))) yield { x: whole.x, y: whole.y, scale: fitScale(), isWhole: true };
    const { x, y, w, h, scale: most } = regionsFitted();
    const least = Math.max(parts.leastScale, fitScale(), Math.min(most, 1) - SCALE_FOR_CORNERS);
    for (let scale = most; scale >= least; scale -= OPENING_SCALES.step) {
      const [dx, dy] = [svg.clientWidth / scale - w, svg.clientHeight / scale - h].map((room) => room / 2 - MARGIN / scale);
      for (const across of [0, -dx, dx]) for (const down of [0, -dy, dy]) yield onMap({ x: x + across, y: y + down, scale });
    }
  }

  // Where no such view exists, the map opens on the reader's network, or with `whatever` too small to read.
  function open(whatever = false) {
    finder.hidden = true;
    view.panned = whatever;
    map.dataset.fit = "corners";
    let found = getComputedStyle(legend).position === "absolute" && [...openings()].find(takeCorners);
    const aids = found ? "corners" : "strip";
    map.dataset.fit = aids;
    found ||= openings().next().value;
    const isPhone = svg.clientWidth < PHONE_WIDTH;
    if (!found?.isWhole && (!isPhone || whatever)) map.dataset.fit = `${aids} in-play`;
    const [x, y] = svg.dataset.focus.split(" ").map(Number);
    const near = { x, y, scale: isPhone ? 1 : Math.max(parts.leastScale, fitScale()) };
    Object.assign(view, onMap(found ?? (whatever ? regionsFitted() : towardsRegions(near))));
    draw();
  }

  // No room is spent beyond the regions in play while some of them are out of sight.
  function towardsRegions({ x, y, scale }) {
    const [all, seen] = [around(inPlay(scale)), sight({ x, y, scale })];
    const [dx, dy] = [all.w - seen.w, all.h - seen.h].map((more) => (more > 0 ? more / 2 + MARGIN : 0));
    return { x: clamp(x, all.x - dx, all.x + dx), y: clamp(y, all.y - dy, all.y + dy), scale };
  }

  function fit() {
    open(true);
    view.moved = true;
  }

  // Until the reader moves the map, it is opened anew whenever its room or its legend changes.
  let last = {};
  function refresh() {
    if (!svg.clientWidth) return;
    // While regions are picked, cities leave the map.
    if (parts && parts.cities.length !== svg.querySelectorAll(".capsule").length) [parts, last.key, view.moved] = [null, null, false];
    if (!parts) measure();
    const scale = fitScale(ground);
    const padded = inPlay(scale).filter((box) => scale < parts.leastScale || !holds(ground, box));
    whole = around([ground, ...padded.map((box) => ({ ...box, w: box.w + 2 * MARGIN }))]);
    const now = { w: map.clientWidth, h: map.clientHeight, key: legend.textContent, rival: svg.dataset.rival };
    const changed = (...names) => names.some((name) => now[name] !== last[name]);
    const isCovered = () => map.dataset.fit.includes("corners") && holds(sight(), around(parts.cities)) && !takeCorners(view);
    if (changed("rival") || (view.moved && changed("key") && isCovered())) view.moved = false;
    // A tap holds the map still, but not against a sheet that would push the tapped cities out of sight.
    if (last.w && changed("w") && !view.panned) view.moved = false;
    if (!view.moved && changed("w", "h", "key", "rival")) open();
    else if (changed("w") || Math.abs(now.h - last.h) >= NOTE_HEIGHT) draw();
    else showWithFinder();
    last = now;
  }
  new ResizeObserver(refresh).observe(map);
  document.addEventListener("htmx:afterSwap", refresh);
  document.fonts.addEventListener("loadingdone", () => {
    [parts, last.w] = [null, 0];
    refresh();
  });

  // As many of the new houses as fit; another tap finds the rest.
  finder.addEventListener("click", () => {
    const { w, h } = sight();
    const fits = (boxes) => around(boxes).w < w - KEY_PAN && around(boxes).h < h - KEY_PAN;
    const houses = unseenHouses().reduce((some, city) => (!some.length || fits([...some, city]) ? [...some, city] : some), []);
    if (!houses.length) return;
    const { x, y } = around(houses);
    pan((x - view.x) * view.scale, (y - view.y) * view.scale);
    if (finder.hidden) svg.focus({ preventScroll: true });
  });

  // The key goes with the selection, so the keyboard returns to the rival's row.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig?.elt?.id === "deselect") document.getElementById(`select-${svg.dataset.rival}`)?.focus({ preventScroll: true });
  });

  function pan(dx, dy) {
    view.x += dx / view.scale;
    view.y += dy / view.scale;
    view.moved = view.panned = true;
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
    const { city, why, note, region } = event.target.closest("[data-city], [data-why], [data-note], [data-region]")?.dataset ?? {};
    if (travelled > TAP_SLOP) return;
    view.moved = true;
    document.getElementById("map-note").textContent = why ?? note ?? "";
    document.querySelector(`${CITY_BOXES}[value="${city}"], .turn [name=region][value="${region}"]`)?.click();
  });

  // A city ticked in the list comes into sight.
  document.addEventListener("change", ({ target }) => {
    const city = target.matches(`${CITY_BOXES}:checked`) && document.getElementById(`at-${target.value}`);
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
  document.addEventListener("click", ({ target }) => svg.clientWidth && actions[target.closest("[data-zoom]")?.dataset.zoom]?.());
})();
