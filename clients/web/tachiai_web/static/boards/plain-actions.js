// The plain board's buttons: one for each legal action.

import { h } from "../core/dom.js";
import { listOf, t } from "../core/language.js";
import { button, textField } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { marked, markLabels } from "./marks.js";
import { actionLabel } from "./plain-text.js";

/** With more actions than this, a field narrows them down. */
const MANY = 16;
const MOST_BUTTONS = 200;

/**
 * Gives a view of what the player may do now.
 * @param {GameFacts} game
 */
export function actionButtons({ hasSteps }) {
  const search = { text: "", fault: null };

  /**
   * @param {NonNullable<Table["turn"]>} turn
   * @param {Json} action
   */
  function take(turn, action) {
    search.text = "";
    // Only the rules know which step ends a decision of several.
    return hasSteps ? turn.take(action) : turn.finish(action);
  }

  return (/** @type {Table} */ table) => {
    const { turn } = table;
    if (!turn) return markedActions(table);
    const isMany = turn.legal.length > MANY;
    const wanted = isMany ? search.text.toLowerCase().split(/\s+/) : [];
    const found = turn.legal
      .map((action) => ({ action, label: actionLabel(action) }))
      .filter(({ label }) => wanted.every((word) => label.toLowerCase().includes(word)));
    const unshown = found.length - MOST_BUTTONS;
    const off = turn.pending.length > 0;
    return [
      turn.actions.length > 0 &&
        h(
          ".plain-draft",
          h("p.note", t("plain.so_far", { actions: listOf(turn.actions.map(actionLabel)) })),
          button([icon("undo"), t("plain.undo")], () => turn.undo(), { "data-repeats": true }),
        ),
      isMany && textField("search", t("plain.search", { count: turn.legal.length }), search, {}),
      h(
        ".plain-actions",
        {
          key: `step-${turn.actions.length}`,
          role: "group",
          "aria-label": t("plain.actions"),
          "aria-busy": off,
        },
        found
          .slice(0, MOST_BUTTONS)
          .map(({ action, label }) =>
            button(h("bdi", label), () => take(turn, action), { key: JSON.stringify(action), off }),
          ),
        unshown > 0 && h("p.note", t("plain.unshown", { count: unshown })),
        !found.length && h("p.note", { role: "status" }, t("plain.none_found")),
      ),
    ];
  };
}

/** Draws the marked actions of a board that is only looked at. @param {Table} table */
function markedActions({ marks = [] }) {
  const drawn = marks.map(({ action, kind }) =>
    h("span.button", marked([kind]), h("bdi", actionLabel(action)), markLabels([kind])),
  );
  return marks.length > 0 && h(".plain-actions", drawn);
}
