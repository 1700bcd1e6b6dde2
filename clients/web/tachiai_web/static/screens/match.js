// A match, for a player or a spectator.

import { redraw } from "../core/display.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { every } from "../core/time.js";
import { gameOf } from "../games/registry.js";
import { matchLayout } from "../match/layout.js";
import { LiveMatch } from "../match/live.js";
import { resultPanel } from "../match/result.js";
import { scoreboard } from "../match/scoreboard.js";
import { fetchRuleset, log, namesIn, narrate, verdict } from "../match/story.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { guideButton } from "../ui/guide.js";
import { icon } from "../ui/icons.js";

export async function matchScreen(api, id) {
  const match = await api.get(path`/v1/matches/${id}`);
  const game = gameOf(match.game);
  const ruleset = await fetchRuleset(api, game.id, match.ruleset);
  const live = new LiveMatch(api, game, match);
  await live.start();

  const { seat } = match;
  const near = seat ?? 0;
  const names = namesIn(match);
  const board = game.board(ruleset);
  let clocks = "";
  every(0.1, api.signal, () => {
    const before = clocks;
    clocks = String([0, 1].map((of) => Math.ceil(live.secondsLeft(of))));
    if (clocks !== before && !document.hidden) redraw();
  });

  async function resign() {
    const consequence = t(match.rated ? "resign.rated" : "resign.unrated");
    if (await confirmed(t("resign.question"), consequence, t("resign"))) await live.resign();
  }

  function title() {
    const { status, to_move: mover } = live.latest;
    if (status !== "live") return verdict(live.latest, names, seat);
    return mover === seat
      ? `● ${t("match.your_turn")}`
      : t("match.to_move", { name: names[mover] });
  }

  function status() {
    if (live.shown.status !== "live") return t("match.over");
    if (live.decision?.sent || live.shown.version < live.latest.version) return "…";
    return t("match.to_move", { name: names[live.shown.to_move] });
  }

  function refusal({ refusal: refused, view }) {
    return refused && (game.explain(refused.rule, refused.action, view, ruleset) ?? refused.detail);
  }

  function view() {
    const { latest, shown, events, decision } = live;
    const playing = seat !== null && shown.status === "live";
    const lines = narrate(game, events, { names, ruleset });
    const table = {
      view: decision?.view ?? live.view,
      near,
      names,
      events,
      lines,
      playing,
      status: status(),
      turn: decision?.sent ? null : decision,
      draft: decision?.actions ?? [],
      refusal: decision && refusal(decision),
    };
    const mover = latest.status === "live" ? latest.to_move : null;
    return matchLayout(game, shown, {
      scoreboard: scoreboard(shown.players, near, mover, (of) => live.secondsLeft(of)),
      banner: shown.status !== "live" && resultPanel(api, game, shown),
      board: board(table),
      tools: [
        guideButton(game, () => ruleset),
        playing && button([icon("flag"), t("resign")], resign, { kind: "quiet" }),
      ],
      log: log(lines, near),
    });
  }

  return { subject: id, title, view };
}
