export const orders = {
  title: "Standing orders",
  intro: "The server plays these for you at once. Each stays secret until it is played.",
  gather: "Gather everywhere",
  gatherNote: "With the proposed tools. It stops for any card or building that you can afford.",
  feed: "Feed with my cheapest resources",
  feedNote: "It never lets your tribe starve by choice.",
  dice: "Pick item dice for me",
  diceNote: "The most wanted comes first. Press a die to move it forward.",
  queue: "Next placements",
  queueNote:
    "Each is played if it is still legal, and else skipped. What is left carries over to the next round.",
  playedAtOnce: "It is your turn, so the first legal one is played when you save.",
  spot: "Spot",
  people: "People",
  add: "Add",
  /** @type {import("../format.js").Named} */
  earlier: (what) => `Move forward: ${what}`,
  /** @type {import("../format.js").Named} */
  remove: (placement) => `Remove: ${placement}`,
  save: "Save orders",
  saving: "Saving…",
};
