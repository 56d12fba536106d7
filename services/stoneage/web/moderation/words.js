// Few people open this page, so its words are loaded with it and not with every table.

import { german } from "../i18n/de/moderation.js";
import { english } from "../i18n/en/moderation.js";
import { t } from "../i18n/index.js";

export const inLanguage = () => (t.code === "de" ? german : english);
