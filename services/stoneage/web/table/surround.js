// What stands around the board: the round and phase, the menu, and notices.

/** @import {Sitting} from "../play/sitting.js" */
import { showAudit } from "../audit/audit.js";
import { header } from "../frame/header.js";
import { sheet } from "../frame/sheet.js";
import { h } from "../lib/dom.js";
import { embedded, shareLink } from "../lib/navigation.js";
import { cardList } from "../pieces/cards.js";
import { button, iconButton, linkField, problemText } from "../pieces/controls.js";
import { icon } from "../pieces/icons.js";
import { isOver } from "../play/keepsakes.js";
import { invitationInAddress } from "../play/seating.js";
import { nameOf } from "../words/names.js";
import { t } from "../words/words.js";

const PHASES = ["placement", "resolution", "feeding"];

/** @param {Sitting} sitting */
export function tableHeader(sitting) {
  const { view } = sitting;
  const phases = PHASES.map((phase) => {
    return h("li", { "aria-current": phase === view.phase ? "step" : null }, t.game.phases[phase]);
  });
  const middle =
    view.status === "playing"
      ? [h("b.round", {}, t.game.round(view.round)), h("ol.phases", {}, phases)]
      : h("b.round", {}, t.table.statuses[view.status]);
  const unseen = () => ({
    title: t.table.unseen,
    body: [h("p", {}, t.table.unseenNote(sitting.view.deck)), cardList(sitting.view.unseen)],
    wide: true,
  });
  const tools = sitting.latest.stacks.length > 0 && [
    iconButton("deck", t.table.unseen, () => sheet.show(unseen), ".labelled"),
    iconButton("history", t.audit.replay, () => sitting.setReplay(!sitting.replay), ".labelled"),
  ];
  return header({ middle, tools, menu: () => menu(sitting) });
}

/** @param {Sitting} sitting */
function menu(sitting) {
  const { me, id, latest, tokens } = sitting;
  const playing = me && !isOver(latest) && !me.resigned;
  const token = tokens.get(me?.seat ?? -1) ?? "";
  return h(
    "div.fields.ruled",
    {},
    !embedded && linkField(t.table.watchLink, shareLink(id)),
    !embedded &&
      playing &&
      h(
        "details",
        {},
        h("summary", {}, t.table.otherDevice),
        linkField(t.table.seatLink(nameOf(me)), shareLink(id, { token })),
      ),
    h(
      "div.buttons",
      {},
      button([icon("shield"), t.audit.title], () => showAudit(sitting)),
      playing && leaveButton(sitting),
    ),
  );
}

/** Aborting while that is allowed, and resigning after. @param {Sitting} sitting */
export function leaveButton(sitting) {
  const player = sitting.latest.players[sitting.me.seat];
  /** @param {"abort" | "resign"} way */
  const offer = (way) => {
    const [title, question] = t.table[way];
    const leave = () => sitting.post(player.seat, way);
    return button(title, () => sheet.confirm(title, question(nameOf(player)), leave), ".danger");
  };
  return offer(player.may_abort ? "abort" : "resign");
}

/** @param {Sitting} sitting */
export function notices(sitting) {
  const { view, latest, offline, problem, tokens } = sitting;
  const dismiss = () => {
    sitting.problem = null;
    sitting.changed();
  };
  const away = latest.players.filter(({ seat, misses, resigned }) => {
    return tokens.has(seat) && misses > 0 && !resigned && !isOver(latest);
  });
  return h(
    "div.notices",
    { role: "status" },
    offline && notice(".urgent.offline", t.ui.offline),
    problem && notice(".urgent", problemText(problem), iconButton("close", t.ui.close, dismiss)),
    invitationInAddress() &&
      latest.status !== "waiting" &&
      !tokens.size &&
      notice("", t.lobby.tooLate),
    away.map((player) => {
      const text = player.stand_in ? t.table.standIn : t.table.missed(player.misses);
      const back = button(t.table.comeBack, () => sitting.post(player.seat, "return"), ".primary");
      return notice(".away", `${nameOf(player)}: ${text}`, back);
    }),
    latest.clock?.paused && !isOver(latest) && notice("", t.table.paused),
    view.last_round && notice(".last-round", t.table.lastRound[view.last_round]),
  );
}

/** @param {string} classes @param {string} text @param {import("../lib/dom.js").Child} [action] */
function notice(classes, text, action) {
  return h(`p.notice${classes}`, {}, icon("warning"), h("span", {}, text), action);
}
