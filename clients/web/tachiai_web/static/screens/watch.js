// The matches being played now.

import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { every } from "../core/time.js";
import { playerName } from "../ui/players.js";
import { termsOf } from "../ui/terms.js";

const REFRESH_SECONDS = 10;

export async function watchScreen(api) {
  const fetchLive = async () => (await api.get("/v1/matches", { status: "live" })).items;
  let matches = await fetchLive();
  every(
    REFRESH_SECONDS,
    api.signal,
    () => document.hidden || run(async () => (matches = await fetchLive())),
  );

  return {
    title: () => t("watch.title"),
    view: () => [
      h(".intro", h("h1", t("watch.title")), h("p", t("watch.lead"))),
      matches.length ? h("ul.entries", matches.map(entry)) : h("p.empty", t("watch.none")),
    ],
  };
}

function entry(match) {
  const [first, second] = match.players.map((player) => [
    playerName(player),
    player.rating != null && h("span.rating", Math.round(player.rating)),
  ]);
  return h(
    "li",
    { key: match.id },
    h(
      "a.entry",
      { href: path`#/matches/${match.id}` },
      h("span.main", first, h("span.note", t("versus")), second),
      h("span.note", t(`${match.game}.name`), " · ", termsOf(match)),
    ),
  );
}
