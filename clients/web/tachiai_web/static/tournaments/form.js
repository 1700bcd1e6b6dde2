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
import { wordProblem } from "../ui/refusals.js";
import {
  breakMenu,
  ownTimeZone,
  refusedField,
  roundsMenu,
  startFault,
  USUAL_BREAK,
  withOffset,
} from "./fields.js";

const SYSTEMS = ["swiss", "round-robin", "gauntlet"];
const SEPARATORS = /[\s,;]+/;
const SWISS_GAMES = [1, 2];
const GAMES = [...SWISS_GAMES, 4, 10, 50, 100, 200];
/** What each system starts from. A gauntlet tests a bot, so strangers have no part in it. */
const MEETING = { games: 1, closed: false, bots: /** @type {string[]} */ ([]) };
const TEST = { games: 50, closed: true, bots: ["random", "greedy", "steady"] };

/** @param {Api} api */
export async function formScreen(api) {
  /** @type {[{ items: { name: string }[] }, Program[]]} */
  const [{ items: bots }, programs] = await Promise.all([
    api.get("/v1/bots"),
    playingPrograms(api),
  ]);
  /** @type {Field[]} */
  const [name, invited, starts, outsider] = [0, 1, 2, 3].map(() => ({ text: "", fault: null }));
  const form = {
    system: "swiss",
    rounds: 0,
    ruleset: "",
    repeat: "",
    plays: true,
    break: USUAL_BREAK,
    /** One of the visitor's bots, "" for one that is named by hand, or null until it is chosen. */
    tested: /** @type {string | null} */ (null),
  };
  const [meeting, test] = [{ ...MEETING }, { ...TEST }];
  const isGauntlet = () => form.system === "gauntlet";
  const terms = () => (isGauntlet() ? test : meeting);
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) =>
    Object.assign(key in MEETING ? terms() : form, { [key]: value });

  const rulesets = () => gameOf(chosenTerms(RANKED_GAMES).game).rulesets;
  const ruleset = () => (rulesets().includes(form.ruleset) ? form.ruleset : "standard");
  const gameCounts = () => (form.system === "swiss" ? SWISS_GAMES : GAMES);
  const gameCount = () => (gameCounts().includes(terms().games) ? terms().games : 1);
  const ownBots = () => programs.filter((it) => it.games.includes(chosenTerms(RANKED_GAMES).game));
  const ownTested = () =>
    form.tested === "" ? null : (ownBots().find((it) => it.name === form.tested) ?? ownBots()[0]);
  const tested = () => ownTested()?.name ?? outsider.text.trim();

  /** The order matters, since a gauntlet tests the first. */
  function entrants() {
    const first = isGauntlet() ? tested() : form.plays && account.name;
    const chosen = [...ownBots(), ...bots].filter((it) => terms().bots.includes(it.name));
    const names = [first || "", ...invited.text.split(SEPARATORS), ...chosen.map((it) => it.name)];
    const byKey = new Map(names.map((each) => [nameKey(each), each]));
    return [...byKey.values()].filter(Boolean);
  }

  async function create() {
    if (isGauntlet() && !tested()) {
      return refuse("tested", outsider, () => t("tournament.form.tested.missing"));
    }
    const fault = startFault(starts.text);
    if (fault) return refuse("starts", starts, fault);
    const asked = {
      ...chosenTerms(RANKED_GAMES),
      name: name.text.trim() || t("tournament.form.usual_name", { day: day(Date.now()) }),
      system: form.system,
      rounds: (form.system === "swiss" && form.rounds) || null,
      games: gameCount(),
      ruleset: ruleset(),
      entrants: entrants(),
      open: !terms().closed,
      break_seconds: form.break,
      starts_at: withOffset(starts.text),
      repeat: form.repeat || null,
      time_zone: ownTimeZone(),
    };
    try {
      const { id } = await api.create("/v1/tournaments", asked);
      noteSomethingToLose();
      go(path`#/tournaments/${id}`, { replace: true });
    } catch (problem) {
      place(problem);
    }
  }

  /** Shows a refusal under the field that it is about, or else raises it. @param {Json} problem */
  function place(problem) {
    const [field, invalid] = refusedField(problem);
    if (field === "name") return refuse("title", name, invalid);
    if (field === "starts_at") return refuse("starts", starts, invalid);
    if (field === "entrants") return refuse("invited", invited, invalid);
    const isTypedIn = (/** @type {Field} */ { text }) =>
      text.split(SEPARATORS).map(nameKey).includes(nameKey(problem.player));
    const why = () => wordProblem(problem);
    if (!problem.player) throw problem;
    if (isGauntlet() && !ownTested() && isTypedIn(outsider)) return refuse("tested", outsider, why);
    if (!isTypedIn(invited)) throw problem;
    refuse("invited", invited, why);
  }

  const submit = () => asPlayer(api, create);
  const counts = (/** @type {number[]} */ list) => list.map((count) => [count, number(count)]);

  function botTicks() {
    const one = (/** @type {{ name: string }} */ bot) =>
      tick(bot.name, terms().bots.includes(bot.name), (/** @type {boolean} */ on) => {
        const others = terms().bots.filter((each) => each !== bot.name);
        terms().bots = on ? [...others, bot.name] : others;
      });
    /** @type {(legend: string, list: { name: string }[]) => Drawn} */
    const group = (legend, list) =>
      list.length > 0 && h("fieldset", h("legend", legend), h(".row", list.map(one)));
    const own = ownBots().filter((it) => !isGauntlet() || it !== ownTested());
    return [group(t("tournament.form.bots"), bots), group(t("tournament.form.own_bots"), own)];
  }

  function testedFields() {
    const names = [
      ...ownBots().map((it) => [it.name, it.name]),
      ["", t("tournament.form.tested.other")],
    ];
    const label = t(ownBots().length ? "tournament.form.tested.name" : "tournament.form.tested");
    return [
      ownBots().length > 0 &&
        menu(t("tournament.form.tested"), names, ownTested()?.name ?? "", set("tested")),
      !ownTested() && textField("tested", label, outsider, { maxlength: 100 }),
      !ownBots().length &&
        h("p.note", h("a", { href: "#/bots" }, t("tournament.form.tested.upload"))),
    ];
  }

  function options() {
    const repeats = ["daily", "weekly"].map((each) => [each, t(`tournament.repeat.${each}`)]);
    const { game } = chosenTerms(RANKED_GAMES);
    const named = rulesets().map((each) => [each, tOr(each, `${game}.ruleset.${each}`, {})]);
    return h(
      "details",
      h("summary", t("tournament.form.more")),
      h(
        ".fields",
        form.system === "swiss" && roundsMenu(form.rounds, 0, set("rounds")),
        !isGauntlet() && breakMenu(form.break, set("break")),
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
      !isGauntlet() && botTicks(),
      tick(t("tournament.form.closed"), terms().closed, set("closed")),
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
      isGauntlet()
        ? [testedFields(), botTicks()]
        : tick(t("tournament.form.plays"), form.plays, set("plays")),
      options(),
      button(t("tournament.form.create"), submit, { kind: "primary" }),
    );
  }

  return { title: () => t("tournament.new"), view };
}

/** The server takes two names for one if they differ only in this. @param {string} name */
function nameKey(name) {
  return name.normalize("NFKC").toLowerCase();
}

/**
 * Shows a fault under a field, which may be folded away.
 *
 * @param {string} id
 * @param {Field} field
 * @param {() => string} fault
 */
function refuse(id, field, fault) {
  field.fault = fault;
  const input = document.getElementById(id);
  input?.closest("details")?.setAttribute("open", "");
  input?.focus();
}
