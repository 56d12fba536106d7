import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let shared;

// Some browsers let a page make sound only through an AudioContext started in a user gesture.
addEventListener("click", () => settings.sound && wake());

function wake() {
  shared ??= new AudioContext();
  shared.resume();
  return shared;
}

/** Plays two short notes. Browsers allow no sound before the first user gesture. */
export function chime() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  const audio = wake();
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
