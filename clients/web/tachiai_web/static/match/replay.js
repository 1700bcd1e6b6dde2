// A finished match, one action at a time, with every hand face up.

import { transport } from "./transport.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { gameOf } from "../boards/registry.js";
import { afterwards } from "./afterwards.js";
import { faultName, ownLogs } from "./faults.js";
import { matchLayout } from "./layout.js";
import { Positions } from "./positions.js";
import { checkDeal, proof } from "./proof.js";
import { scoreboard } from "./scoreboard.js";
import { fetchRuleset, log, narrate } from "./story.js";
import { menu } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { namesIn } from "../ui/players.js";

const STEPPERS = ["first", "back", "forward", "last"];
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** With `place` as "fault", it opens at the decision in which a hosted bot failed. */
export async function replayScreen(api, id, place) {
  const url = path`/v1/matches/${id}`;
  const [match, record] = await Promise.all([api.get(url), api.get(`${url}/record`)]);
  const game = gameOf(match.game);
  const ruleset = await fetchRuleset(api, game.id, match.ruleset);
  const last = record.actions.length;
  const positions = new Positions(api, game, record);
  const { fault } = record;
  const seeksFault = Boolean(fault) && place === "fault";
  const [logs] = await Promise.all([ownLogs(api, match), positions.seek(0)]);
  const deal = await checkDeal(match, record, positions.shown);
  if (seeksFault) await positions.seek(last);
  let near = (seeksFault ? fault.seat : null) ?? logs[0]?.seat ?? match.seat ?? 0;
  const names = namesIn(match);
  const board = game.board(ruleset);

  const go = (step) => run(() => positions.seek(step));

  function pressed(event) {
    const taken = event.altKey || event.target.closest("input, select, dialog");
    if (taken || !(event.key in KEYS)) return;
    event.preventDefault();
    go(positions.wanted + KEYS[event.key]);
  }
  document.addEventListener("keydown", pressed, { signal: api.signal });

  function table() {
    const { step, result } = positions.shown;
    // A record has no event for a resignation, a timeout or an abort.
    const end = step === last && !result ? [{ ...match, type: "game_over", seat: null }] : [];
    const failed = fault && step === last && { name: names[fault.seat], kind: faultName(fault.kind) };
    const status = [t("replay.step", { step, last }), failed && t("replay.fault", failed)];
    return positions.table({ near, names, status: status.filter(Boolean).join(" ") }, ruleset, end);
  }

  function view() {
    const { shown } = positions;
    const download = { href: `${url}/record`, download: `${id}.json` };
    return matchLayout(game, ruleset, match, {
      play: [
        scoreboard(game, match, { ...shown, near }, shown.mover),
        h(".board", board(table())),
        transport((name) => t(`replay.${name}`), { at: positions.wanted, last, go }, STEPPERS),
      ],
      tools: afterwards(match, "quiet"),
      extras: [
        logs.map(({ panel }) => panel(shown.step, go, seeksFault)),
        game.seats > 2 && menu(t("replay.seat"), [...names.entries()], near, (seat) => (near = seat)),
        proof(deal, record),
        h("a.button.quiet", download, icon("download"), t("replay.record")),
      ],
      log: () => log(narrate(game, shown.events, { names, ruleset }), near),
      details: () => game.details?.(table(), ruleset),
    });
  }

  return { placesInbox: true, title: () => t("replay.title"), view };
}
