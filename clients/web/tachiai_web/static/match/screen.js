// A match, for a player or a spectator.

import { gameOf } from "../boards/registry.js";
import { isDoubles } from "../boards/seats.js";
import { redraw } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { every } from "../core/time.js";
import { alertsButton } from "../frame/alert-switches.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { namesIn } from "../ui/players.js";
import { matchLayout } from "./layout.js";
import { LiveMatch } from "./live.js";
import { resultPanel } from "./result.js";
import { scoreboard } from "./scoreboard.js";
import { fetchRuleset, log, narrate, refusalIn, verdict } from "./story.js";

/**
 * @param {Api} api
 * @param {string} id
 */
export async function matchScreen(api, id) {
  /** @type {Match} */
  const opened = await api.get(path`/v1/matches/${id}`);
  const game = gameOf(opened.game);
  const live = new LiveMatch(api, game, opened);
  const [ruleset] = await Promise.all([fetchRuleset(api, game.id, opened.ruleset), live.start()]);

  const { seat } = opened;
  const near = seat ?? 0;
  // A queued match hides its players from spectators until both have arrived.
  const names = () => namesIn(live.match);
  const board = game.board(ruleset);
  const result = resultPanel(api, game);
  const tell = (/** @type {Json[]} */ events) =>
    narrate(game, events, {
      names: names(),
      ruleset,
      history: live.chronicle.events,
      leftBy: live.match.left_by,
    });

  let dials = "";
  every(0.1, api.signal, () => {
    const { clocks } = live;
    const before = dials;
    dials = String([clocks.state, names().map((_, of) => Math.ceil(clocks.secondsLeft(of)))]);
    if (dials !== before && !document.hidden) redraw();
  });

  async function resign() {
    const alone = opened.rated ? "resign.rated" : "resign.unrated";
    const consequence = t(isDoubles(game) ? "resign.side" : alone);
    if (await confirmed(t("resign.question"), consequence, t("resign"))) await live.resign();
  }

  function title() {
    const { match } = live;
    if (match.status !== "live") return verdict(game, match, names(), seat);
    return match.to_move === seat ? `● ${t("match.your_turn")}` : status();
  }

  function status() {
    const { status, to_move: mover } = live.match;
    if (status !== "live" || mover === null) return t("match.over");
    return mover === seat ? t("match.sending") : t("match.to_move", { name: names()[mover] });
  }

  function notice() {
    const { state } = live.clocks;
    return ["stopped", "unknown"].includes(state) && t(`match.clocks.${state}`);
  }

  /** @returns {Table} */
  function table() {
    const { match, chronicle, decision, notes } = live;
    const view = decision?.view ?? match.view;
    const isPlaying = seat !== null && match.status === "live";
    return {
      view,
      staged: chronicle.staged,
      near,
      names: names(),
      events: chronicle.events,
      recent: tell(game.news(live.recentEvents, seat, ruleset)),
      draft: decision?.actions ?? [],
      status: [isPlaying && game.waiting?.(view, seat), status()].filter(Boolean).join(" "),
      isOwn: seat !== null,
      playing: isPlaying,
      turn: decision?.closed ? null : decision,
      refusal: refusalIn(game, decision, ruleset),
      notes,
    };
  }

  function view() {
    const { match, clocks, chronicle } = live;
    const now = table();
    const isOver = match.status !== "live";
    return matchLayout(game, ruleset, match, {
      play: [
        scoreboard(game, match, now, isOver ? null : match.to_move, clocks),
        h(
          ".board",
          { "data-events": now.events.length, onclick: () => chronicle.skip() },
          board(now),
        ),
        isOver && result(match),
      ],
      tools: now.playing && [
        alertsButton(),
        button([icon("flag"), t("resign")], resign, { kind: "quiet" }),
      ],
      log: () => log(tell(live.chronicle.events), near),
      details: () => game.details?.(table(), ruleset),
    });
  }

  return { subject: id, placesInbox: true, title, notice, view };
}
