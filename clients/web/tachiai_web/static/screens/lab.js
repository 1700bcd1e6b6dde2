// The lab: a designer's cards and proposals, to playtest and to play.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { day, language, moment, number, t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { GAMES } from "../games/registry.js";
import { bench, rulesetWith } from "../lab/bench.js";
import { sheetStep } from "../lab/sheet.js";
import { tryOut } from "../lab/try-out.js";
import { fetchRuleset } from "../match/story.js";
import { button, menu, tick } from "../ui/controls.js";
import { asPlayer, nameField } from "../ui/name.js";
import { openList } from "../ui/pages.js";

const SIZES = [20, 100, 500, 2000];
const SIMULATIONS = "/v1/simulations";

export async function labScreen(api) {
  const game = GAMES.find((each) => each.cardList);
  const [{ items: games }, { items: bots }, standard, nightly, mine] = await Promise.all([
    api.get("/v1/games"),
    api.get("/v1/bots"),
    fetchRuleset(api, game.id),
    openList(api, SIMULATIONS, { kind: "nightly", limit: 7 }),
    account.name && openList(api, SIMULATIONS, { kind: "playtest", mine: true, limit: 7 }),
  ]);
  const { variants } = games.find(({ id }) => id === game.id);
  const ticked = () => variants.filter((name) => (bench.value.variants ?? variants).includes(name));
  const eachAlone = () => [[], ...ticked().map((name) => [name])].map(rulesetWith);
  const sheet = sheetStep(api, game, standard);
  const play = tryOut(api, game, bots);

  async function start() {
    const { bots, games } = bench.value;
    const rulesets = eachAlone().map(({ ruleset }) => ruleset);
    const asked = { kind: "playtest", game: game.id, rulesets, bots, games };
    const { id } = await api.create(SIMULATIONS, asked);
    go(path`#/playtests/${id}`);
  }

  function proposals() {
    const proposal = (name) =>
      tick(
        [
          h("b", tOr(name, `${game.id}.variant.${name}`)),
          " ",
          h("span.note", tOr("", `${game.id}.variant.${name}.about`)),
        ],
        ticked().includes(name),
        (on) => bench.update({ variants: toggled(ticked(), name, on) }),
      );
    const all = ticked().length === variants.length;
    return [
      h(
        ".row.spread",
        h("p", t("lab.proposals.about")),
        button(t(all ? "lab.tick_none" : "lab.tick_all"), () =>
          bench.update({ variants: all ? [] : null }),
        ),
      ),
      h(".proposals", variants.map(proposal)),
    ];
  }

  function playtest() {
    const { bots: chosen, games } = bench.value;
    const bot = ({ name }) =>
      tick(name, chosen.includes(name), (on) => bench.update({ bots: toggled(chosen, name, on) }));
    const sizes = SIZES.map((size) => [size, number(size)]);
    return [
      h("p", t("lab.playtest.about")),
      h(
        ".row.settings",
        h("fieldset", h("legend", t("lab.bots")), h(".row.bots", bots.map(bot))),
        menu(t("lab.games"), sizes, games, (size) => bench.update({ games: size })),
      ),
      nameField(),
      button(t("lab.run"), () => asPlayer(api, start), { kind: "primary", off: !chosen.length }),
    ];
  }

  const playable = () => [...eachAlone(), ...(ticked().length > 1 ? [rulesetWith(ticked())] : [])];

  return {
    title: () => t("nav.lab"),
    view: () => [
      h(".intro", h("h1", t("lab.title", { game: t(`${game.id}.name`) })), h("p", t("lab.lead"))),
      h(
        ".lab",
        h(
          "ol.steps",
          step(t("lab.cards"), sheet()),
          step(t("lab.proposals"), proposals()),
          step(t("lab.playtest"), playtest()),
          step(t("lab.play"), play(playable())),
        ),
        h(".stack", mine?.items.length > 0 && pastPlaytests(mine), nightlyReports(nightly)),
      ),
    ],
  };
}

function toggled(names, name, on) {
  return on ? [...names, name] : names.filter((other) => other !== name);
}

function step(title, content) {
  return h("li.panel", h("h2", title), content);
}

function pastPlaytests({ items, more }) {
  const entry = ({ id, status, ruleset_names: names, created_at: time }) =>
    link(
      path`#/playtests/${id}`,
      h("bdi", names[0]),
      `${moment(time)} · ${t(`playtest.${status}`)}`,
    );
  return [h("h2", t("lab.yours")), h("ul.entries", items.map(entry)), more()];
}

function nightlyReports({ items, more }) {
  const entry = ({ id, status, created_at: time }) =>
    status === "finished"
      ? link(
          path`/v1/simulations/${id}/report.html?lang=${language}`,
          day(time),
          t("playtest.read"),
        )
      : h("li.entry", h("span.main", day(time)), h("span.note", t(`playtest.${status}`)));
  return [
    h("h2", t("lab.nightly")),
    h("p.note", t("lab.nightly.about")),
    items.length ? h("ul.entries.nightly", items.map(entry)) : h("p.empty", t("lab.nightly.none")),
    more(),
  ];
}

function link(href, main, note) {
  return h("li", h("a.entry", { href }, h("span.main", main), h("span.note", note)));
}
