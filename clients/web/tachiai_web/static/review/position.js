// One decision of a review: what it cost, the table as it stood, and a way to try it again.

import { asPlayer, nameField } from "../account/name-field.js";
import { h } from "../core/dom.js";
import { t, tOr } from "../core/language.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { Positions } from "../match/positions.js";
import { transport } from "../match/transport.js";
import { button, menu } from "../ui/controls.js";
import { namesIn } from "../ui/players.js";
import { headline, tellDecision } from "./wording.js";

/**
 * @param {Api} api
 * @param {import("./findings.js").Subject} subject
 */
export function positionPanel(api, subject) {
  const { game, ruleset, match, record } = subject;
  const names = namesIn(match);
  const board = game.board(ruleset);
  const bots = subject.bots.filter(({ games }) => games.includes(game.id)).map(({ name }) => name);
  // The server lists its bots weakest first.
  let bot = bots.find((name) => match.players.some((it) => it.name === name)) ?? bots.at(-1);
  const positions = new Positions(api, game, record);

  /** @param {number} index */
  async function tryAgain(index) {
    const from = { match: match.id, index };
    const made = await api.create("/v1/matches", { game: game.id, bot, from });
    go(path`#/matches/${made.id}`);
  }

  function table() {
    const near = positions.shown.mover;
    const status = t("match.to_move", { name: names[near] });
    return positions.table({ near, names, status }, ruleset);
  }

  /**
   * @param {Judged[]} own
   * @param {number} place
   * @param {(place: number) => void} select
   */
  function view(own, place, select) {
    const decision = own[place];
    const { shown } = positions;
    const told = headline(place, decision.verdict);
    const slider = { at: place, last: own.length - 1, go: select, told };
    const levels = bots.map((name) => [name, tOr(name, `bot.${name}`)]);
    const again = () => asPlayer(api, () => tryAgain(decision.index));
    return h(
      "section.stack.review-position",
      { tabindex: -1, "data-refuge": true, "data-index": shown?.step },
      transport((name) => t(`review.${name}`), slider, ["back", "forward"]),
      h(
        ".review-verdict",
        { role: "status", "data-verdict": decision.verdict },
        h("h2", told),
        h("p", tellDecision(subject, decision)),
      ),
      h(".play", { "data-game": game.id }, shown && h(".board", board(table()))),
      nameField(again),
      h(
        ".row.review-again",
        menu(t("review.against"), levels, bot, (/** @type {string} */ name) => {
          bot = name;
        }),
        button(t("review.again"), again, { kind: "primary" }),
      ),
      h("p.note", t("review.again_hint")),
    );
  }

  return { positions, view };
}
