/** @import {Counted, Named, Names} from "../format.js" */

export const chat = {
  title: "Chat",
  close: "Close the chat",
  messages: "Messages",
  empty: "No messages to show. Whoever watches this table can read along.",
  onlyPlayers: "Only the players can write here.",
  yourMessage: "Your message",
  send: "Send",
  hasLeft: "A player who has left",
  aboutMessage: "Mute or report",
  muted: "muted",
  mute: "Mute: hide their messages at this table",
  block: "Block: hide their messages everywhere, and never pair us",
  blockOrReport: "Block or report",
  signInToBlock: "Sign in to block a player.",
  signInToReport: "Sign in to report a player.",
  reportWhat: "Report to the moderators",
  /** @type {Names} */
  kinds: { message: "This message", player: "Their behaviour", name: "Their name" },
  comment: "What happened? (optional)",
  report: "Report",
  reported: "Thank you. The moderators have your report.",
  blockedPlayers: "Blocked players",
  blocksMean: "You do not see their messages, and quick pairing keeps you apart.",
  noBlocks: "You have blocked nobody.",
  unblock: "Unblock",
  /** @type {Counted} */
  unread: (count) => `Chat, ${count} unread`,
  /** @type {Named} */
  about: (name) => `Mute or report ${name}`,
};
