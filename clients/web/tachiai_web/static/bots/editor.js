// Writes a bot or its next version, sends it, and shows the server's verdict beside the code.

import { asPlayer, nameField } from "../account/name-field.js";
import { noteSomethingToLose } from "../account/reminder.js";
import { GAMES, gameName } from "../boards/registry.js";
import { reveal } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem } from "../core/request.js";
import { toggled } from "../lab/bench.js";
import { button, menu, textField, tick } from "../ui/controls.js";
import { wordProblem } from "../ui/refusals.js";
import { isTooLarge, MAX_KIB } from "./files.js";
import { sourcePanel } from "./source.js";

/**
 * Gives a view. Once a version is accepted, its draft goes unless it has been edited since.
 *
 * @param {Api} api
 * @param {import("./shelf.js").Shelf} shelf
 * @param {import("./drafts.js").Drafting} draft
 * @param {(program: Program) => unknown} accepted
 */
export function editor(api, shelf, draft, accepted) {
  const source = sourcePanel(draft);
  /** @type {Record<string, (() => string) | null>} By the field's id, or `send`. */
  let faults = {};
  const sent = () => shelf.items.find(({ id }) => id === draft.value.sent);

  shelf.onNews = () => {
    const program = sent();
    if (program?.status !== "accepted") return;
    if (draft.value.isEdited) return draft.update({ sent: null });
    draft.discard();
    return accepted(program);
  };

  /** @type {(id: string, fault: () => string) => void} */
  function refuse(id, fault) {
    faults[id] = fault;
    document.getElementById(id)?.focus();
  }

  async function submit() {
    faults = {};
    const { name, games, source: files } = draft.request;
    if (!name) return refuse("bot-name", () => t("name.invalid"));
    if (!games.length) return refuse("send", () => t("bots.games.none"));
    if (isTooLarge(files)) return refuse("send", () => t("bots.files.large", { most: MAX_KIB }));
    await asPlayer(api, () => send().catch(explain));
  }

  async function send() {
    const { request } = draft;
    const { id } = await api.create("/v1/programs", request);
    draft.update({ sent: id, isEdited: JSON.stringify(request) !== JSON.stringify(draft.request) });
    noteSomethingToLose();
    await shelf.refresh();
  }

  /** @param {Problem & { errors?: Record<string, unknown> }} problem */
  function explain(problem) {
    if (!(problem instanceof Problem) || problem.status === 401) throw problem;
    if (problem.code === "name_taken") refuse("bot-name", () => wordProblem(problem));
    else if (problem.errors?.name && !draft.name) refuse("bot-name", () => t("name.invalid"));
    else refuse("send", () => wordProblem(problem));
  }

  /** @type {(id: string, label: string, key: "name" | "guests") => Drawn} */
  function field(id, label, key) {
    function oninput(/** @type {Json} */ { target }) {
      faults[id] = null;
      draft.update({ [key]: target.value });
    }
    return textField(id, label, { text: draft.value[key], fault: faults[id] }, { oninput });
  }

  function terms() {
    const { name, games, welcome } = draft.value;
    const groups = ["", "bots", "anyone"].map((who) => [who, t(`bots.welcome.${who || "me"}`)]);
    const game = (/** @type {Game} */ { id }) =>
      tick(gameName(id), games.includes(id), (/** @type {boolean} */ on) =>
        draft.update({ games: toggled(games, id, on) }),
      );
    return [
      !draft.name && [
        field("bot-name", t("bots.name"), "name"),
        shelf.versionsOf(name.trim()).some((it) => it.playing) && h("p.note", t("bots.name.yours")),
      ],
      h("fieldset", h("legend", t("bots.games")), GAMES.map(game)),
      menu(t("bots.welcome"), groups, welcome, (/** @type {Draft["welcome"]} */ who) =>
        draft.update({ welcome: who }),
      ),
      welcome !== "anyone" && field("guests", t("bots.guests"), "guests"),
    ];
  }

  /** @param {Program} program */
  function rejection({ id, name, error }) {
    const playing = shelf.versionsOf(name).find((it) => it.playing);
    return h(
      ".faults",
      { key: id, role: "alert", created: reveal },
      h("p", h("b", t("bots.rejected")), playing && [" ", t("bots.still_plays", playing)]),
      h("pre.output", { tabindex: 0, role: "group", "aria-label": t("bots.error") }, error),
      source.pointer(error ?? ""),
    );
  }

  return () => {
    const program = sent();
    const isChecking = program?.status === "checking";
    return h(
      ".editor",
      h(".stack", source.view(), program?.status === "rejected" && rejection(program)),
      h(
        ".stack",
        terms(),
        nameField(submit),
        button(t("bots.send"), submit, { kind: "primary", off: isChecking || !shelf.hosting }),
        faults.send && h("p.fault", { role: "alert" }, faults.send()),
        h(
          "p",
          { role: "status", class: { callout: isChecking, note: !isChecking } },
          t(isChecking ? "bots.checking" : "bots.send.about"),
        ),
      ),
    );
  };
}
