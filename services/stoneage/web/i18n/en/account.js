/** @import {Counted, Named, Names} from "../format.js" */

export const accountEn = {
  noAccounts: "This server has no accounts. You can play as a guest.",
  signUp: "Create an account",
  why: "With an account you have your games on every device, and a rating. The games in this browser come along.",
  newHere: "New here?",
  haveAccount: "Already have an account?",
  name: "Name",
  nameRule: "Other players see it. Letters, digits, spaces and _ . ' -",
  chooseName: "Choose your name",
  password: "Password",
  currentPassword: "Current password",
  newPassword: "New password",
  /** @type {Counted} */
  passwordRule: (count) => `At least ${count} characters. A few unrelated words make a good one.`,
  showPassword: "Show it",
  forgotten: "Forgot your password?",
  /** @type {Named} */
  withProvider: (name) => `Continue with ${name}`,
  signedIn: "Signed in",
  /** @type {Named} */
  signedInAs: (name) => `You are signed in as ${name}.`,
  goOn: "Continue",
  toLobby: "To the lobby",
  recover: "Recover your account",
  howToRecover:
    "Enter the recovery code that you got with your account. If you have lost it, whoever runs this server can give you a new one.",
  byMail: "Get a link by mail instead",
  setPassword: "Set the new password",
  recoveryCode: "Recovery code",
  yourCode: "Your recovery code",
  keepCode:
    "If you forget your password, this code gets you back in. It is shown only this once, and replaces any earlier one. Keep it somewhere safe.",
  saveCode: "Save as a file",
  /** @type {(name: string, site: string) => string} */
  codeFile: (name, site) => `The recovery code of ${name} at ${site}`,
  aboutCode: "Have you lost your code, or has somebody seen it? A new one replaces it.",
  renewCode: "Make a new code",
  /** @type {Named} */
  since: (date) => `Here since ${date}`,
  changePassword: "Change password",
  passwordChanged: "Your password is changed, and your other devices are signed out.",
  sessions: "Where you are signed in",
  program: "A program",
  thisDevice: "This device",
  /** @type {(began: string, used: string) => string} */
  sessionTimes: (began, used) => `Since ${began} · last used ${used}`,
  endOthers: "Sign out everywhere else",
  yourData: "Your data",
  aboutData:
    "One file has what this server holds of your account: your results, ratings, sessions and chat messages, and a list of your games.",
  download: "Download my data",
  erase: "Erase account",
  aboutErasing:
    "This erases your account, your ratings and your chat messages, and takes your name out of all your games. You resign the games that are still running. Their moves stay, for the other players.",
  /** @type {Named} */
  reallyErase: (name) => `Erase the account ${name}? This cannot be undone.`,
  eraseForGood: "Erase for good",
  erased: "Account erased",
  erasedWhole: "Your account is erased, and your name is gone from its games.",
  erasedSoon: "Your account is erased. The server is still taking your name out of older games.",
  /** These come before the general words for a problem. @type {Names} */
  problems: {
    malformed: "A name starts with a letter or a digit, and has only those, spaces and _ . ' -",
    bad_code: "The name or the recovery code is wrong.",
    provider_refused: "The provider did not sign you in.",
    provider_failed: "Signing in with the provider did not work. Try again later.",
    sign_in_expired: "That took too long, or began in another browser. Please sign in again.",
  },
};
