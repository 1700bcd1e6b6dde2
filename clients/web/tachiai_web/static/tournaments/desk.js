// What the organiser can do: start, pause, invite, remove and bring back, and change the terms.

import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { button, textField } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { nameOf, playerName } from "../ui/players.js";
import { wordProblem } from "../ui/refusals.js";
import { settings } from "./settings.js";
import { isMe, isUnfinished } from "./wording.js";

/** @param {Tournament} tournament */
export function isDirected(tournament) {
  return isMe(tournament.organiser) && isUnfinished(tournament);
}

/**
 * Start, pause or resume. The projector view has these too.
 *
 * @param {Api} api
 * @param {Tournament} tournament
 * @param {(news: Tournament) => void} hear
 */
export function runButtons(api, { id, status, paused, starts_at: starts, entrant_count }, hear) {
  const url = path`/v1/tournaments/${id}`;
  const start = async () => hear(await api.post(`${url}/start`));
  const toggle = async () => hear(await api.once("PATCH", url, { body: { paused: !paused } }));
  return [
    status === "open" &&
      button(t("tournament.start"), start, { kind: "primary", off: entrant_count < 2 }),
    (status === "running" || starts || paused) &&
      button(t(paused ? "desk.resume" : "desk.pause"), toggle, {
        kind: paused && status !== "open" ? "primary" : "",
      }),
  ];
}

/**
 * Gives a view of the tournament's latest version.
 *
 * @param {Api} api
 * @param {string} id
 * @param {(news: Tournament) => void} hear
 */
export function deskPanel(api, id, hear) {
  const url = path`/v1/tournaments/${id}`;
  const terms = settings(api, id, hear);
  /** @type {Field} */
  const invitee = { text: "", fault: null };
  let listsAll = false;

  const admit = async (/** @type {string | null} */ name) =>
    hear(await api.post(`${url}/entrants`, { name }));

  async function invite() {
    const name = invitee.text.trim();
    try {
      if (name) await admit(name);
      invitee.text = "";
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.status === 401) throw problem;
      invitee.fault = () => wordProblem(problem);
    }
  }

  /** @param {Named} player */
  async function remove(player) {
    const question = t("desk.remove.question", { name: nameOf(player) });
    if (!(await confirmed(question, t("desk.remove.about"), t("desk.remove")))) return;
    hear(await api.once("DELETE", url + path`/entrants/${player.name}`, {}));
  }

  /** @param {Tournament} tournament */
  async function cancel({ repeat }) {
    const about = t(repeat ? "tournament.cancel.repeats" : "tournament.cancel.about");
    if (await confirmed(t("tournament.cancel.question"), about, t("tournament.cancel"))) {
      hear(await api.once("DELETE", url, {}));
    }
  }

  /** @param {[player: Named & { reason?: string | null }, state: string]} listed */
  function row([player, state]) {
    /** @type {(word: string, press: () => unknown, kind: string) => Drawn} */
    const deed = (word, press, kind) =>
      button(t(word), press, { kind, "aria-label": `${t(word)}: ${nameOf(player)}` });
    const remedy = state === "declined" ? "desk.invite_again" : "desk.bring_back";
    const isOut = ["declined", "left", "removed"].includes(state);
    const why = t(`desk.state.${state}`);
    return h(
      "li.entry",
      { key: player.id },
      h(
        "span.who",
        playerName(player),
        state !== "joined" && h("span.note", tOr(why, `desk.state.${state}.${player.reason}`, {})),
      ),
      h(
        "span.row",
        (isOut || state === "absent") && deed(remedy, () => admit(player.name), ""),
        !isOut && deed("desk.remove", () => remove(player), "quiet"),
      ),
    );
  }

  return (/** @type {Tournament} */ tournament) => {
    const everyone = roster(tournament);
    const present = everyone.filter(([, state]) => state === "joined");
    const others = everyone.filter(([, state]) => state !== "joined");
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && invite();
    const ontoggle = (/** @type {Json} */ { target }) => (listsAll = target.open);
    return h(
      "section.panel.desk",
      h("h2", t("desk.title")),
      others.length > 0 && h("ul.entries", others.map(row)),
      h(
        ".row.inviting",
        textField("invitee", t("tournament.form.invited"), invitee, { onkeydown, maxlength: 100 }),
        button(t("desk.invite"), invite),
      ),
      terms.breaks(tournament),
      h(
        "div",
        present.length > 0 &&
          h(
            "details",
            { ontoggle },
            h("summary", t("desk.players")),
            listsAll && h("ul.entries", present.map(row)),
          ),
        terms.editor(tournament),
      ),
      button(t("tournament.cancel"), () => cancel(tournament), { kind: "quiet" }),
    );
  };
}

/**
 * Returns each player once, with its state. A closed account cannot be acted on.
 *
 * @param {Tournament} tournament
 * @returns {[Named, string][]}
 */
function roster({ standings, invited, declined, removed }) {
  /** @type {Map<string, [Named, string]>} */
  const found = new Map(standings.map((row) => [row.id, [row, row.entry]]));
  for (const [state, players] of Object.entries({ declined, invited, removed })) {
    for (const player of players) found.set(player.id, [player, state]);
  }
  return [...found.values()].filter(([{ name }]) => name !== null);
}
