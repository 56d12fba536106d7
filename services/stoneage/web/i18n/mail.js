// The words of the pages about mail. They are loaded with those pages, and not with the table.

import { mailDe } from "./de/mail.js";
import { mailEn } from "./en/mail.js";
import { t } from "./index.js";

export const mailWords = () => (t.code === "de" ? mailDe : mailEn);
