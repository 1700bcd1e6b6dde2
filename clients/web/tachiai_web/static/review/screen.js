// The review of a finished match: asks for it, waits for it, and then shows its findings.

import { asPlayer, nameField } from "../account/name-field.js";
import { gameName, gameOf } from "../boards/registry.js";
import { account } from "../core/account.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { afterwards, origin } from "../match/afterwards.js";
import { ending, fetchRuleset } from "../match/story.js";
import { button } from "../ui/controls.js";
import { namesIn } from "../ui/players.js";
import { findings } from "./findings.js";

/**
 * @param {Api} api
 * @param {string} id A match's.
 */
export async function reviewScreen(api, id) {
  const url = path`/v1/matches/${id}`;
  const [match, record, { items: bots }] = await Promise.all([
    api.get(url),
    api.get(`${url}/record`),
    api.get("/v1/bots"),
  ]);
  const game = gameOf(match.game);
  const ruleset = await fetchRuleset(api, game.id, match.ruleset);
  /** @type {Json} */
  let review = null;
  /** @type {(() => Drawn) | null} */
  let found = null;
  let isAsking = false;

  async function ask() {
    isAsking = true;
    try {
      review = await api.post("/v1/reviews", { match: id });
      if (!review.finished_at) {
        const news = api.follow(path`/v1/reviews/${review.id}`);
        for await (review of news) if (review.finished_at) break;
      }
      if (review.report)
        found = findings(api, { game, ruleset, match, record, bots }, review.report);
    } catch (problem) {
      // Nobody has asked for this review yet, and starting one takes an account.
      if (account.name || /** @type {Json} */ (problem).status !== 401) throw problem;
    } finally {
      isAsking = false;
    }
  }
  run(ask);

  function progress() {
    const { done = null, total = null } = review?.progress ?? {};
    return h(
      "section.panel",
      h("progress", { max: total, value: done ?? 0, "aria-labelledby": "progress" }),
      h("p", { id: "progress", role: "status" }, t("review.working")),
    );
  }

  function invitation() {
    const start = () => asPlayer(api, ask);
    return h(
      "section.panel",
      h("p", t(account.name ? "review.failed" : "review.needs_name")),
      nameField(start),
      button(t("review.start"), start, { kind: "primary" }),
    );
  }

  function view() {
    return h(
      ".stack.review",
      h(".row.spread", h("h1", t("review.title")), h(".row", afterwards(match))),
      h("p", gameName(game.id), " · ", ending(game, match, namesIn(match))),
      origin(match),
      found?.() ?? (isAsking ? progress() : invitation()),
    );
  }

  return { title: () => t("review.title"), view };
}
