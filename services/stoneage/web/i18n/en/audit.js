/** @import {Counted, Names} from "../format.js" */

export const audit = {
  title: "Fairness and luck",
  replay: "Replay",
  /** @type {(step: number, steps: number) => string} */
  step: (step, steps) => `Replay: step ${step} of ${steps}`,
  round: "Round",
  beforeStart: "Start",
  replayFromHere: "Replay from here",
  position: "Step",
  first: "First step",
  previous: "One step back",
  play: "Play",
  pause: "Pause",
  next: "One step on",
  last: "Last step",
  leaveReplay: "Back to the game",
  stillYourTurn: "It is your turn in the game.",
  fairness: "Were the dice fair?",
  /** @type {Names} */
  verdicts: {
    fair: "Yes. This page recomputed every die and shuffle from the seed and your own nonce.",
    consistent:
      "Every die and shuffle follows from the seed. This browser gave no nonce, so it cannot " +
      "tell whether the host chose a seed that suited it.",
    running: "The seed stays secret until the game ends. Then this page recomputes every die.",
    chosen: "Not provably: this game's creator chose the seed, and could know every die.",
    forged: "No. What this page computed differs from what the server says.",
  },
  subjects: {
    commitment: "The seed against its commitment",
    nonces: "Each nonce against its hash at joining",
    own_nonce: "This browser's nonce is among them",
    first: "The first player",
    dice: "Dice",
    cards: "Cards dealt",
    buildings: "Buildings turned up",
    chain: "The commits' chain of hashes",
    receipts: "This browser's receipts",
  },
  /** @type {Counted} */
  agree: (count) => (count === 1 ? "agrees" : `all ${count} agree`),
  /** @type {Counted} */
  differs: (seq) => `differs at commit ${seq}`,
  nothing: "nothing to compare",
  commitment: "Commitment",
  seed: "Seed",
  ownNonce: "Your nonce",
  limits:
    "This shows that the host changed no roll and, if the last nonce was honest, chose none. It " +
    "cannot show that the host told nobody the seed. This page comes from the host too: for a " +
    "check that trusts it in nothing, verify the export yourself.",
  luck: "Luck",
  luckHow:
    "What the dice brought, before tools, against what as many dice bring on average. " +
    "Two games in three stay within ±1 σ.",
  overall: "Overall",
  files: "Files",
  filesHow: "Check them with no server: stoneage verify EXPORT --receipt RECEIPTS",
  export: "Export",
  /** @type {Counted} */
  receipts: (count) => `Receipts (${count})`,
};
