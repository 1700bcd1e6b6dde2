// What has happened since the player's last decision, as rows of pictures. A screen reader gets
// the sentences instead.

import { redraw } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { showDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { sideOf } from "./seats.js";

/** A banner is as high as this many rows. */
const BANNER_ROWS = 2;

/** How many rows the recap on the screen has room for. */
let room = Infinity;
const gauge = new ResizeObserver((entries) => {
  const before = room;
  for (const { target, contentRect } of entries) {
    const rowHeight = Number.parseFloat(getComputedStyle(target).lineHeight);
    if (target.isConnected) room = Math.floor((contentRect.height + 1) / rowHeight);
    else gauge.unobserve(target);
  }
  if (room !== before) redraw();
});

/**
 * Draws those of a match's happenings that are recent: the last banner, and the newest that fit.
 * @param {Table} table
 * @param {Happening[]} happenings
 */
export function recap(table, happenings) {
  const { recent = [], near } = table;
  const lines = new Map(recent.map((line) => [line.event, line]));
  const rows = happenings.filter(({ events }) => events.some((event) => lines.has(event)));
  const banner = rows.findLast(({ isBanner }) => isBanner);
  // What came before an older banner is of an older bout, and stays folded with it.
  const older = rows.findLastIndex((row) => row.isBanner && row !== banner);
  const others = rows.slice(older + 1).filter((row) => row !== banner);
  const newest = others.slice(Math.max(0, others.length - room + (banner ? BANNER_ROWS : 0)));
  const shown = rows.filter((row) => row === banner || newest.includes(row));
  const folded = rows.length - shown.length;

  /** @param {Happening} row */
  const told = (row) =>
    h(
      "li",
      picture(row),
      h("p.note", row.events.flatMap((event) => lines.get(event)?.text ?? []).join(" ")),
    );
  const unfold = () =>
    void showDialog(t("match.recap"), () => h("ol.unfolded", rows.map(told)), { isGlance: true });
  const label = folded ? t("match.recap.earlier", { count: folded }) : t("match.recap.in_words");

  return h(
    ".recap",
    { created: (/** @type {Element} */ element) => gauge.observe(element) },
    h(".happenings", { onclick: rows.length ? unfold : null }, shown.map(picture)),
    rows.length > 0 &&
      h(
        "button.unfold",
        { type: "button", "aria-label": label, title: label, onclick: unfold },
        folded ? `+${folded}` : icon("log"),
      ),
    h(".unseen", sentences({ recent, near })),
  );
}

/** @param {Happening} happening */
function picture({ key, side, isBanner, draw }) {
  return h(
    `.happening.${side ?? "neither"}`,
    { key, "aria-hidden": true, class: { banner: isBanner } },
    draw(),
  );
}

/**
 * Draws who did something, at the start of its row.
 * @param {Table} table
 * @param {number} seat
 */
export function doer({ names, near, isOwn }, seat) {
  return h(`bdi.doer.${sideOf(seat, near)}`, isOwn && seat === near ? t("match.you") : names[seat]);
}

/**
 * Draws the recent sentences, as a region that a screen reader reads out.
 * @param {Pick<Table, "recent" | "near">} table
 * @param {object} [props]
 */
export function sentences({ recent = [], near }, props) {
  return h(
    ".sentences",
    { role: "log", "aria-label": t("match.recap"), ...props },
    h(
      "ol",
      { key: `from-${recent[0]?.event.seq}` },
      recent.map((line) => sentence(line, near)),
    ),
  );
}

/**
 * @param {Line} line
 * @param {number} near
 */
export function sentence({ event, side, text, major }, near) {
  const colour = side.includes(near) ? ".near" : side.length ? ".far" : "";
  return h(`li${colour}`, { "data-type": event.type, class: { major } }, text);
}
