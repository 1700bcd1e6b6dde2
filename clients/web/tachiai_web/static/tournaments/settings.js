// The part of the organiser's desk that changes what has not yet happened.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { button, textField, tick } from "../ui/controls.js";
import { asLocal, breakMenu, refusedField, roundsMenu, startFault, withOffset } from "./fields.js";

/** @typedef {{ name: Field, starts: Field, rounds: number, open: boolean }} Draft */

/**
 * Gives two views of the tournament's latest version.
 *
 * @param {Api} api
 * @param {string} id
 * @param {(news: Tournament) => void} hear
 */
export function settings(api, id, hear) {
  /** While the editor is open: what is typed, and what it began as. */
  let editing = /** @type {{ draft: Draft, before: Draft } | null} */ (null);
  /** The break that is on its way to the server. @type {number | null} */
  let chosenBreak = null;

  const change = async (/** @type {object} */ body) =>
    hear(await api.once("PATCH", path`/v1/tournaments/${id}`, { body }));

  /** @param {number} seconds */
  function setBreak(seconds) {
    chosenBreak = seconds;
    return change({ break_seconds: seconds }).finally(() => (chosenBreak = null));
  }

  /** @type {(draft: Draft, before: Draft, isOpen: boolean) => Promise<void>} */
  async function save({ name, starts, rounds, open }, before, isOpen) {
    const isMoved = isOpen && starts.text !== before.starts.text;
    name.fault = name.text.trim() ? null : () => t("tournament.form.invalid.name");
    starts.fault = isMoved ? startFault(starts.text) : null;
    if (name.fault || starts.fault) return;
    const body = {
      ...(name.text !== before.name.text && { name: name.text }),
      ...(isMoved && { starts_at: withOffset(starts.text) }),
      ...(rounds !== before.rounds && { rounds: rounds || null }),
      ...(open !== before.open && { open }),
    };
    try {
      if (Object.keys(body).length) await change(body);
    } catch (problem) {
      const [field, fault] = refusedField(problem);
      if (field !== "name" && field !== "starts_at") throw problem;
      (field === "name" ? name : starts).fault = fault;
      return;
    }
    editing = null;
    /** @type {HTMLElement | null} */ (document.querySelector(".desk .editing summary"))?.focus();
  }

  /** @type {(tournament: Tournament, draft: Draft, before: Draft) => Drawn} */
  function fields({ status, system, round }, draft, before) {
    const isOpen = status === "open";
    return h(
      ".stack",
      textField("title", t("tournament.form.name"), draft.name, { maxlength: 80 }),
      isOpen &&
        textField("starts", t("tournament.form.starts"), draft.starts, { type: "datetime-local" }),
      system === "swiss" && roundsMenu(draft.rounds, round, (rounds) => (draft.rounds = rounds)),
      tick(t("tournament.form.closed"), !draft.open, () => (draft.open = !draft.open)),
      button(t("desk.save"), () => save(draft, before, isOpen), { kind: "primary" }),
    );
  }

  /** @param {Tournament} tournament */
  function editor(tournament) {
    const ontoggle = (/** @type {Json} */ { target }) => {
      editing = target.open ? { draft: draftOf(tournament), before: draftOf(tournament) } : null;
    };
    return h(
      "details.editing",
      { open: editing !== null, ontoggle },
      h("summary", t("desk.edit")),
      editing && fields(tournament, editing.draft, editing.before),
    );
  }

  const breaks = (/** @type {Tournament} */ { break_seconds: seconds }) =>
    breakMenu(chosenBreak ?? seconds, setBreak);
  return { breaks, editor };
}

/** @type {(tournament: Tournament) => Draft} */
function draftOf({ name, starts_at: starts, rounds, open }) {
  return {
    name: { text: name, fault: null },
    starts: { text: asLocal(starts), fault: null },
    rounds: rounds ?? 0,
    open,
  };
}
