export const myGames = {
  title: "My games",
  all: "All my games",
  none: "You have no games yet.",
  signedOut: "Sign in to see your games on any device.",
  inThisBrowser: "This server has no accounts. The lobby lists the games of this browser.",
  asGuest: "As a guest in this browser",
  signIn: "Sign in",
  until: "until",
  guest: "guest",
  rated: "Rated",
  ratedChoice: "Rated: the result changes everyone's rating",
  ratedNote: "This game is rated: its result changes your rating.",
  ratedNeedsAccount: "This game is rated, so its players have accounts. Sign in to take a seat.",
  ratedNeeds: "A rated game has only friends at the table, and no house rules.",
  /** @type {import("../format.js").Named} */
  playingAs: (name) => `You play as ${name}.`,
};
