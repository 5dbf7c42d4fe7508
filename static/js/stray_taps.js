// A tap or a key that was meant for the last turn must not play the next.
// For half a second after the table asks something new, its buttons and the spot last tapped take none.
(() => {
  const UNSEEN_MS = 500; // longer than a double tap, and shorter than anyone needs to read a turn
  const GUARDED = "#table :is(.plays, .idle, .last-move) [type=submit]"; // as in turn.css
  const shield = document.getElementById("shield");
  const shownTurn = () => document.querySelector("form.turn")?.id;

  let timer;
  let turn = shownTurn();
  let pressed = null;
  let lastTap = "-100px -100px";
  const release = () => document.body.classList.remove("unseen-turn");
  const guard = () => {
    document.body.classList.add("unseen-turn");
    shield.style.translate = lastTap;
    clearTimeout(timer);
    timer = setTimeout(release, UNSEEN_MS);
  };
  if (turn) guard(); // the first of the two taps may have opened this page

  document.addEventListener("pointerdown", ({ clientX, clientY }) => (lastTap = `${clientX}px ${clientY}px`));

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    const { verb, parameters, elt } = detail.requestConfig ?? {};
    const isEntry = parameters?.preset || elt?.closest("[data-preview], [data-stored]");
    const answersPress = verb === "post" && detail.target.id === "table" && !isEntry;
    if (answersPress || shownTurn() !== turn) guard();
    turn = shownTurn();
  });

  // Whoever tabs on or enters something has seen the turn.
  document.addEventListener("input", release);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") release();
    else if (event.repeat && event.key === "Enter" && event.target.closest("#table")) event.preventDefault();
  });

  addEventListener(
    "submit",
    (event) => {
      const { submitter } = event;
      const isStray = submitter?.matches(GUARDED) || (submitter?.id && submitter.id === pressed);
      if ((isStray && document.body.matches(".unseen-turn")) || submitter?.matches(".unseen-price #play")) {
        event.preventDefault();
        event.stopPropagation();
      } else pressed = submitter?.id;
    },
    true,
  );
})();
