/** @type {typeof import("../en/my-games.js").myGames} */
export const myGames = {
  title: "Meine Spiele",
  all: "Alle meine Spiele",
  none: "Du hast noch keine Spiele.",
  signedOut: "Melde dich an, um deine Spiele auf jedem Gerät zu sehen.",
  inThisBrowser: "Dieser Server hat keine Konten. Die Lobby zeigt die Spiele dieses Browsers.",
  asGuest: "Als Gast in diesem Browser",
  signIn: "Anmelden",
  until: "bis",
  guest: "Gast",
  rated: "Gewertet",
  ratedChoice: "Gewertet: Das Ergebnis ändert die Wertung aller",
  ratedNote: "Dieses Spiel ist gewertet: Sein Ergebnis ändert deine Wertung.",
  ratedNeedsAccount:
    "Dieses Spiel ist gewertet, deshalb haben alle ein Konto. Melde dich an, um mitzuspielen.",
  ratedNeeds: "An einem gewerteten Spiel nehmen alle per Link teil, und es hat keine Hausregeln.",
  playingAs: (name) => `Du spielst als ${name}.`,
};
