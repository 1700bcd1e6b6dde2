// One playtest: its progress, then its findings, and its rulesets to play.

import { account } from "../core/account.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { language, number, t } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { gameOf } from "../games/registry.js";

import { findings } from "../lab/findings.js";
import { tryOut } from "../lab/try-out.js";
import { button } from "../ui/controls.js";
import { nameField } from "../ui/name.js";

export async function playtestScreen(api, id) {
  const url = path`/v1/simulations/${id}`;
  let [playtest, { items: bots }] = await Promise.all([api.get(url), api.get("/v1/bots")]);
  if (playtest.kind !== "playtest") throw new Problem(404, { code: "not_found" });
  const game = gameOf(playtest.game);
  const play = tryOut(api, game, bots);
  const rulesets = playtest.ruleset_names.map((name, index) => ({
    name,
    ruleset: playtest.rulesets[index],
  }));
  const isUnderWay = () => ["queued", "running"].includes(playtest.status);

  const own = isUnderWay() && account.name && (await api.get("/v1/simulations", { mine: true }));
  const mine = own && own.items.some((each) => each.id === id);

  run(async () => {
    for await (playtest of api.follow(url)) if (!isUnderWay()) break;
  });

  function progress() {
    const { done, total } = playtest.progress;

    return h(
      "section.panel",
      h("progress", { max: total, value: done, "aria-labelledby": "progress" }),
      h(
        "p",
        { id: "progress" },
        t("playtest.progress", { done: number(done), total: number(total) }),
      ),
      h("p.note", t("playtest.leave")),
      mine && button(t("playtest.cancel"), async () => (playtest = await api.once("DELETE", url))),
    );
  }

  const report = () => [
    h(
      "section.panel",
      h(
        ".row.spread",
        h("h2", t("playtest.findings")),
        h("a.button.primary", { href: `${url}/report.html?lang=${language}` }, t("playtest.read")),
      ),
      game.metrics && [h("p.note", t("playtest.marks")), findings(game, playtest.report)],
    ),
    h("section.panel", h("h2", t("lab.play")), nameField(), play(rulesets)),
  ];

  const title = () => t(`playtest.${playtest.status}`);
  return {
    title,
    view: () => [
      h(
        ".intro",
        h("h1", { "aria-live": "polite" }, title()),
        h("p", h("a", { href: "#/lab" }, t("playtest.back"))),
      ),
      h(".stack", isUnderWay() && progress(), playtest.status === "finished" && report()),
    ],
  };
}
