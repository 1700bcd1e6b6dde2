// Makes a tournament. A club night needs only a name; the rest has defaults.

import { asPlayer, nameField } from "../account/name-field.js";
import { noteSomethingToLose } from "../account/reminder.js";
import { gameOf, RANKED_GAMES } from "../boards/registry.js";
import { playingPrograms } from "../bots/own.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { day, number, t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { chosenTerms, clockChoice, gameChoice } from "../lobby/usual-terms.js";
import { button, choice, menu, textField, tick } from "../ui/controls.js";

const SYSTEMS = ["swiss", "round-robin", "gauntlet"];
const ROUNDS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const SWISS_GAMES = [1, 2];
const GAMES = [...SWISS_GAMES, 4, 10, 50, 100, 200];

/** @param {Api} api */
export async function formScreen(api) {
  /** @type {[{ items: { name: string }[] }, Program[]]} */
  const [{ items: bots }, programs] = await Promise.all([
    api.get("/v1/bots"),
    playingPrograms(api),
  ]);
  /** @type {{ text: string, fault: (() => string) | null }[]} */
  const [name, invited, starts] = [0, 1, 2].map(() => ({ text: "", fault: null }));
  const form = { system: "swiss", rounds: 0, games: 1, ruleset: "", repeat: "", tested: "" };
  const ticked = { plays: true, closed: false };
  /** @type {Set<string>} */
  const tickedBots = new Set();
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    Object.assign(key in ticked ? ticked : form, { [key]: value });

  const rulesets = () => gameOf(chosenTerms(RANKED_GAMES).game).rulesets;
  const ruleset = () => (rulesets().includes(form.ruleset) ? form.ruleset : "standard");
  const gameCounts = () => (form.system === "swiss" ? SWISS_GAMES : GAMES);
  const gameCount = () => (gameCounts().includes(form.games) ? form.games : 1);
  const ownBots = () => programs.filter((it) => it.games.includes(chosenTerms(RANKED_GAMES).game));
  const tested = () =>
    form.system === "gauntlet" && ownBots().find((it) => it.name === form.tested);

  /** The order matters, since a gauntlet tests the first. */
  function entrants() {
    const others = invited.text.split(/[\s,;]+/).filter((each) => each && each !== account.name);
    const chosen = [...ownBots(), ...bots].map((it) => it.name).filter((it) => tickedBots.has(it));
    const first = tested() ? form.tested : ticked.plays && account.name;
    return [...new Set([first, ...others, ...chosen])].filter(Boolean);
  }

  async function create() {
    if (starts.text && Date.parse(starts.text) < Date.now()) {
      return refuse("starts", starts, () => t("tournament.form.past"));
    }
    const asked = {
      ...chosenTerms(RANKED_GAMES),
      name: name.text.trim() || t("tournament.form.usual_name", { day: day(Date.now()) }),
      system: form.system,
      rounds: (form.system === "swiss" && form.rounds) || null,
      games: gameCount(),
      ruleset: ruleset(),
      entrants: entrants(),
      open: !ticked.closed,
      starts_at: starts.text ? withOffset(starts.text) : null,
      repeat: form.repeat || null,
      time_zone: ownTimeZone(),
    };
    try {
      const { id } = await api.create("/v1/tournaments", asked);
      noteSomethingToLose();
      go(path`#/tournaments/${id}`, { replace: true });
    } catch (problem) {
      const { player, code } = /** @type {{ player?: string, code?: string }} */ (problem);
      if (!player || code === "bot_declines") throw problem;
      refuse("invited", invited, () => t("tournament.form.unknown", { name: player }));
    }
  }

  const submit = () => asPlayer(api, create);
  const counts = (/** @type {number[]} */ list) => list.map((count) => [count, number(count)]);

  function botTicks() {
    const one = (/** @type {{ name: string }} */ bot) =>
      tick(bot.name, tickedBots.has(bot.name), (/** @type {boolean} */ on) =>
        on ? tickedBots.add(bot.name) : tickedBots.delete(bot.name),
      );
    /** @type {(legend: string, list: { name: string }[]) => Drawn} */
    const group = (legend, list) =>
      list.length > 0 && h("fieldset", h("legend", legend), h(".row", list.map(one)));
    const own = ownBots().filter((it) => it !== tested());
    return [group(t("tournament.form.bots"), bots), group(t("tournament.form.own_bots"), own)];
  }

  function testedMenu() {
    if (form.system !== "gauntlet" || !ownBots().length) return null;
    const names = [
      ["", t("tournament.form.tested.none")],
      ...ownBots().map((it) => [it.name, it.name]),
    ];
    return menu(t("tournament.form.tested"), names, tested() ? form.tested : "", set("tested"));
  }

  function options() {
    const rounds = [[0, t("tournament.form.rounds.auto")], ...counts(ROUNDS)];
    const repeats = ["daily", "weekly"].map((each) => [each, t(`tournament.repeat.${each}`)]);
    const { game } = chosenTerms(RANKED_GAMES);
    const named = rulesets().map((each) => [each, tOr(each, `${game}.ruleset.${each}`, {})]);
    return h(
      "details",
      h("summary", t("tournament.form.more")),
      h(
        ".fields",
        form.system === "swiss" &&
          menu(t("tournament.form.rounds"), rounds, form.rounds, set("rounds")),
        menu(t("tournament.form.games"), counts(gameCounts()), gameCount(), set("games")),
        named.length > 1 && menu(t("tournament.form.ruleset"), named, ruleset(), set("ruleset")),
        textField("starts", t("tournament.form.starts"), starts, { type: "datetime-local" }),
        menu(
          t("tournament.form.repeat"),
          [["", t("tournament.form.once")], ...repeats],
          form.repeat,
          set("repeat"),
        ),
        textField("invited", t("tournament.form.invited"), invited, {}),
      ),
      !tested() && botTicks(),
      tick(t("tournament.form.closed"), ticked.closed, set("closed")),
    );
  }

  function view() {
    const systems = SYSTEMS.map((each) => [each, t(`tournament.system.${each}`)]);
    return h(
      "section.panel.new-tournament",
      h("h1", t("tournament.new")),
      textField("title", t("tournament.form.name"), name, {
        maxlength: 80,
        autocapitalize: "sentences",
        placeholder: t("tournament.form.name.example"),
      }),
      nameField(submit),
      h(".row", gameChoice(RANKED_GAMES), clockChoice()),
      choice(t("tournament.form.system"), "system", systems, form.system, set("system")),
      h("p.note", t(`tournament.system.${form.system}.about`)),
      testedMenu(),
      tested() ? botTicks() : tick(t("tournament.form.plays"), ticked.plays, set("plays")),
      options(),
      button(t("tournament.form.create"), submit, { kind: "primary" }),
    );
  }

  return { title: () => t("tournament.new"), view };
}

export function ownTimeZone() {
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone === "Etc/Unknown" ? null : zone;
}

/**
 * Shows a fault under one of the fields that are folded away.
 *
 * @param {string} id
 * @param {{ fault: (() => string) | null }} field
 * @param {() => string} fault
 */
function refuse(id, field, fault) {
  field.fault = fault;
  document.querySelector("details")?.setAttribute("open", "");
  document.getElementById(id)?.focus();
}

/**
 * Adds the offset to a local time, whose hour stays as typed even if the clocks skip it that day.
 *
 * @param {string} local Such as 2027-03-05T20:30.
 */
function withOffset(local) {
  const ahead = Date.parse(`${local}Z`) - Date.parse(local);
  const offset = new Date(Math.abs(ahead) || 0).toISOString().slice(11, 16);
  return `${local}:00${ahead < 0 ? "-" : "+"}${offset}`;
}
