// A playtest's main figures, ruleset by ruleset. The report's own page has all the rest.

import { h } from "../core/dom.js";
import { number, t } from "../core/language.js";
import { table } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { rulesetTitle } from "./try-out.js";

const SHARE = { style: "percent", maximumFractionDigits: 0 };
const AMOUNT = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

export function findings(game, { results }) {
  const headings = [
    t("lab.ruleset"),
    ...Object.keys(game.metrics).map((name) => t(`${game.id}.metric.${name}`)),
  ];
  const row = ({ ruleset, metrics }) => [
    rulesetTitle(game, ruleset, results[0].ruleset),
    ...Object.entries(game.metrics).map(([name, kind]) =>
      figure(metrics[name], kind === "share" ? SHARE : AMOUNT),
    ),
  ];
  return [...Map.groupBy(results, (result) => result.bot)].map(([bot, rows]) => {
    const title = t("playtest.played_by", { bot, games: number(rows[0].games) });
    return [h("h3", title), table(title, headings, rows.map(row), "figures.findings")];
  });
}

// A change is marked only where its interval leaves out zero.
function figure({ value, change_interval: interval }, format) {
  if (value === null) return "–";
  const way = (interval?.[0] > 0 && "up") || (interval?.[1] < 0 && "down");
  const text = number(value, format);
  return way ? h("b.moved", icon(way), text, h("span.unseen", ` ${t(`playtest.${way}`)}`)) : text;
}
