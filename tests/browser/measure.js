() => {
  const root = document.body;
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, svg");
  const size = (e) => `${e.scrollWidth}x${e.scrollHeight} in ${e.clientWidth}x${e.clientHeight}`;
  const named = (element) => `${size(element)} ${element.outerHTML.slice(0, 100)}`;
  const all = [...root.querySelectorAll("*")].filter(shown);
  const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const target = (control) => (control.matches("[type=radio], [type=checkbox]") ? control.closest("label") : control);
  const small = (element) => {
    const box = element.getBoundingClientRect();
    return Math.min(box.width, box.height) < 43.5;
  };
  const scrolling = (axis, more) =>
    [document.documentElement, ...all].filter(
      (element) => more(element) && (element === document.documentElement || getComputedStyle(element)[axis] === "auto"),
    );
  const beyond = (element) => element.getBoundingClientRect().right > innerWidth + 1;
  return {
    sideways: [...scrolling("overflowX", (e) => e.scrollWidth > e.clientWidth + 1), ...all.filter((e) => e.matches("a, button, input, select") && beyond(e))].map(named),
    scrolls: scrolling("overflowY", (e) => e.scrollHeight > e.clientHeight + 1 && !e.matches(".city-list, .chip-list")).map(named),
    small_text: all.filter((e) => hasText(e) && parseFloat(getComputedStyle(e).fontSize) < 12).map(named),
    small_controls: all.filter((e) => e.matches("a, button, input, select, textarea, summary") && small(target(e))).map(named),
  };
}
