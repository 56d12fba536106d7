export const notices = {
  push: "Notify me in this browser",
  unsupported:
    "This browser takes no notifications here. They need HTTPS, and on an iPhone the page must be added to the Home Screen.",
  denied: "Notifications are blocked for this page. You can allow them in your browser's settings.",
  since: "Since your last move",
  soFar: "What has happened so far",
  nextGame: "Next game",
  inviteByName: "Invite a player by their account's name",
  invite: "Invite",
  /** @param {string} name @param {number} seat */
  invited: (name, seat) => `Seat ${seat} is kept for ${name}.`,
  decline: "Decline",
  withdraw: "Withdraw",
};
