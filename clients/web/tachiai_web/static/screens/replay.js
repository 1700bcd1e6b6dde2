// A finished match, one action at a time, with both hands face up.

import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { gameOf } from "../games/registry.js";
import { matchLayout } from "../match/layout.js";
import { checkDeal, proof } from "../match/proof.js";
import { scoreboard } from "../match/scoreboard.js";
import { ending, fetchRuleset, log, namesIn, narrate } from "../match/story.js";
import { button } from "../ui/controls.js";
import { guideButton } from "../ui/guide.js";
import { icon } from "../ui/icons.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export async function replayScreen(api, id) {
  const url = path`/v1/matches/${id}`;
  const [match, record] = await Promise.all([api.get(url), api.get(`${url}/record`)]);
  const game = gameOf(match.game);
  const ruleset = await fetchRuleset(api, game.id, match.ruleset);
  const last = record.actions.length;
  let wanted = 0;
  let fetching = false;
  let shown = await positionAfter(api, record, 0);
  const deal = await checkDeal(match, record, shown);
  const near = match.seat ?? 0;
  const names = namesIn(match);
  const board = game.board(ruleset);

  // However fast the steps are asked for, one is fetched at a time: the latest.
  async function seek(step) {
    wanted = Math.max(0, Math.min(last, step));
    if (fetching) return;
    fetching = true;
    try {
      while (shown.step !== wanted) shown = await positionAfter(api, record, wanted);
    } finally {
      fetching = false;
    }
  }

  function pressed(event) {
    const taken = event.altKey || event.target.closest("input, select, dialog");
    if (taken || !(event.key in KEYS)) return;
    event.preventDefault();
    run(() => seek(wanted + KEYS[event.key]));
  }
  document.addEventListener("keydown", pressed, { signal: api.signal });

  function transport() {
    const stepper = (name, by) =>
      button(icon(name), () => void run(() => seek(wanted + by)), {
        "aria-label": t(`replay.${name}`),
        off: wanted === (by < 0 ? 0 : last),
      });
    return h(
      ".transport",
      stepper("first", -Infinity),
      stepper("back", -1),
      h("input", {
        type: "range",
        max: last,
        value: String(wanted),
        "aria-label": t("replay.position"),
        oninput: ({ target }) => seek(target.valueAsNumber),
      }),
      stepper("forward", 1),
      stepper("last", Infinity),
    );
  }

  function view() {
    const { step, view, events } = shown;
    const lines = narrate(game, events, { names, ruleset });
    const latest = step === last ? ending(game, match, names) : lines.at(-1)?.text;
    const status = `${t("replay.step", { step, last })} ${latest ?? ""}`;
    return matchLayout(game, match, {
      scoreboard: scoreboard(match.players, near, view.to_move),
      banner: [proof(deal, record), transport()],
      board: board({ view, near, names, events, lines, status, draft: [] }),
      tools: [
        guideButton(game, () => ruleset),
        h(
          "a.button.quiet",
          { href: `${url}/record`, download: `${id}.json` },
          icon("download"),
          t("replay.record"),
        ),
      ],
      log: log(lines, near),
    });
  }

  return { title: () => t("replay.title"), view };
}

/** Each seat's own view gives its hand; put together, they show both. */
async function positionAfter(api, record, step) {
  const rules = path`/v1/games/${record.game}`;
  const { state, events, verified } = await api.post(`${rules}/replay`, record, { until: step });
  const seen = await Promise.all([0, 1].map((seat) => api.post(`${rules}/view`, { state, seat })));
  const players = seen.map(({ view }, seat) => view.players[seat]);
  return { step, events, verified, view: { ...seen[0].view, players } };
}
