/** @type {AudioContext | undefined} */
let audio;

/** Two soft wooden notes. A browser stays silent until the page has been touched. */
export function chime() {
  audio ??= new AudioContext();
  if (audio.state === "suspended" && navigator.userActivation?.hasBeenActive === false) return;
  audio.resume();
  for (const [index, frequency] of [523, 784].entries()) {
    const start = audio.currentTime + index * 0.13;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  }
}
