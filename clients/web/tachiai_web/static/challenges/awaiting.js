// Follows an invitation or a table until it closes, and takes its players to the match.

import { run } from "../core/display.js";
import { path } from "../core/request.js";
import { go } from "../core/router.js";
import { alertFound } from "../frame/alerts.js";

/**
 * Gives the function that takes the answers to the visitor's own requests.
 *
 * @param {Api} api
 * @param {Json} challenge As it was when the screen opened.
 * @param {(news: Json) => void} show
 * @param {() => unknown} isPlayer Whether the visitor has a seat in what was last shown.
 */
export function awaitMatch(api, challenge, show, isPlayer) {
  let latest = challenge;

  /** @param {Json} news */
  function hear(news) {
    if (news.version < latest.version) return;
    const wasOpen = latest.status === "open";
    latest = news;
    show(news);
    if (!news.match || !isPlayer()) return;
    if (wasOpen) alertFound({ id: news.match, game: news.game });
    go(path`#/matches/${news.match}`, { replace: true });
  }

  run(async () => {
    for await (const news of api.follow(path`/v1/challenges/${challenge.id}`)) {
      hear(news);
      if (latest.status !== "open") break;
    }
  });
  return hear;
}
