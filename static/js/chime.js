// Two notes when the turn comes to the reader, from one of their tabs only.
(() => {
  const NOTES = [659, 988]; // hertz
  const LATE_MS = 500; // a sound that the browser holds back longer than this is dropped
  const CLAIM_MS = 120;
  const table = () => document.getElementById("table").dataset;
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

  let audio, rest;
  async function wake() {
    audio ??= new AudioContext();
    await Promise.race([audio.resume(), sleep(LATE_MS)]);
    clearTimeout(rest);
    rest = setTimeout(() => audio.suspend(), 3000); // or it would keep the speaker awake
    return audio.state === "running";
  }

  function ring() {
    NOTES.forEach((frequency, order) => {
      const at = audio.currentTime + order * 0.14;
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
      volume.gain.setTargetAtTime(0.25, at, 0.004).setTargetAtTime(0, at + 0.03, 0.12);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 1);
    });
  }

  // Of tabs that claim a call at once, the last to write has it. Web Locks would need HTTPS.
  async function claim(call) {
    const mine = `${call} ${Math.random()}`;
    try {
      if (localStorage.chime?.startsWith(`${call} `)) return false;
      localStorage.chime = mine;
      await sleep(CLAIM_MS);
      return localStorage.chime === mine;
    } catch {
      return true; // storage is turned off
    }
  }

  // A live game may start while its page waits in the background.
  let wasCalled = table().call && !(document.hidden && document.getElementById("clocks"));
  async function listen() {
    const { call, sound } = table();
    const isNew = call && !wasCalled;
    wasCalled = call;
    if (!isNew || !sound) return;
    const isPlayingAlone = sound === "away" && document.hasFocus();
    if ((isPlayingAlone || (await wake())) && (await claim(call)) && !isPlayingAlone) ring();
  }
  listen();
  document.addEventListener("htmx:afterSwap", listen);

  // Browsers allow sound only after a tap or a key.
  let isAllowed = false;
  async function allow({ type, target }) {
    const isTrial = type === "click" && target.closest("#sound-switch[value=on]");
    if (isTrial || (table().sound && !isAllowed)) isAllowed = await wake();
    if (isTrial && isAllowed) ring();
  }
  for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, allow);
})();
