// These words load with the pages that need them, and not with the table.

import { accountDe } from "../i18n/de/account.js";
import { accountEn } from "../i18n/en/account.js";
import { t } from "../i18n/index.js";

/** @type {Record<string, typeof accountEn>} */
const BY_LANGUAGE = { en: accountEn, de: accountDe };

export const words = () => BY_LANGUAGE[t.code];
