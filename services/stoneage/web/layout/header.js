/** @import {Child} from "../lib/dom.js" */
/** @import {View} from "../types.js" */

import { LANGUAGES, t } from "../i18n/index.js";
import { chime } from "../lib/chime.js";
import { h } from "../lib/dom.js";
import { embedded, link } from "../lib/navigation.js";
import { changeSettings, PACES, settings } from "../lib/settings.js";
import "../notices/push-switch.js";
import { checkbox, iconButton, select } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { accountButton, accountSection } from "./account-menu.js";
import { showRules } from "./rules-help.js";

/** @typedef {{middle?: Child, tools?: Child, menu?: () => Child, game?: () => View}} Parts */

/** A dialog reads these at each redraw, since it may be opened before its game has come. @type {Parts} */
let latest = {};

/** @param {Parts} parts */
export function header(parts = {}) {
  latest = parts;
  const { middle, tools } = parts;
  const logo = [
    h("img", { src: "static/art/icon.svg", alt: "", width: 28, height: 28 }),
    h("span", {}, "Stone Age"),
  ];
  const showMenu = () =>
    dialog.show(() => ({
      title: t.ui.menu,
      body: [preferences(), latest.menu?.(), latest.middle && accountSection()],
    }));
  return h(
    "header.top",
    {},
    embedded ? h("span.logo", {}, logo) : link("a.logo", "./", logo),
    h("div.middle", {}, middle ?? languageChoice()),
    tools,
    !middle && accountButton(),
    iconButton("book", t.ui.rules, () => showRules(() => latest.game?.()), ".labelled"),
    iconButton("menu", t.ui.menu, showMenu),
  );
}

function languageChoice() {
  const names = Object.values(LANGUAGES).map(({ code, name }) => [code, name]);
  return select(t.ui.language, t.code, names, (language) => changeSettings({ language }));
}

function preferences() {
  const paces = Object.keys(PACES).map((pace) => [pace, t.ui.paces[pace]]);
  return h(
    "div.fields",
    {},
    languageChoice(),
    select(t.ui.pace, settings.pace, paces, (pace) => changeSettings({ pace })),
    checkbox(t.ui.playForced, settings.forced, (forced) => changeSettings({ forced })),
    checkbox(t.ui.sound, settings.sound, (sound) => {
      changeSettings({ sound });
      if (sound) chime();
    }),
    h("sa-push-switch", { input: null }),
  );
}
