// The wait for a ranked opponent. Leaving this screen leaves the queue; reloading it does not.

import { redraw, run } from "../core/display.js";
import { h } from "../core/dom.js";
import { stopwatch, t } from "../core/language.js";
import { path, secondsSince } from "../core/request.js";
import { go } from "../core/router.js";
import { everyWhileShown, now } from "../core/time.js";
import { gameOf } from "../boards/registry.js";
import { alertSwitches } from "../frame/alert-switches.js";
import { alertFound } from "../frame/alerts.js";
import { guideButton } from "../ui/guide.js";
import { forgetTicket, leaveQueue } from "./ticket.js";
import { waitingRoom } from "../ui/waiting-room.js";

export async function queueScreen(api, id) {
  const url = path`/v1/tickets/${id}`;
  let ticket = { status: "waiting" };
  let queues;
  // Before anything is awaited: the visitor may leave while it loads.
  const leave = () => ticket.status === "waiting" && run(() => leaveQueue(id));
  api.signal.addEventListener("abort", leave);
  try {
    [ticket, { items: queues }] = await Promise.all([api.get(url), api.get("/v1/queues")]);
  } catch (problem) {
    api.signal.removeEventListener("abort", leave);
    throw problem;
  }
  const game = gameOf(ticket.game);
  const began = now() - secondsSince(ticket.created_at);

  run(async () => {
    const news = api.follow(url, { hidden: () => "listen" });
    for await (ticket of news) if (ticket.status !== "waiting") break;
    forgetTicket(id);
    if (!ticket.match) return;
    alertFound({ id: ticket.match, game: game.id });
    go(path`#/matches/${ticket.match}`, { replace: true });
  });
  everyWhileShown(1, api.signal, redraw);
  const count = async () => ({ items: queues } = await api.get("/v1/queues"));
  everyWhileShown(5, api.signal, () => run(count));

  function waiting() {
    const queue = queues.find((each) => each.game === ticket.game && each.clock === ticket.clock);

    const others = Math.max(0, (queue?.waiting ?? 0) - 1);
    return [
      h("p.waited", { role: "timer" }, stopwatch(now() - began)),
      h(
        "p",
        others ? t("queue.others", { count: others }) : t("queue.alone"),
        " ",
        queue?.typical_wait != null && t("queue.typical", { time: stopwatch(queue.typical_wait) }),
      ),
      h(
        "p.note",
        ticket.bot_after === null
          ? t("queue.no_bot")
          : t(game.ratedBots.length ? "queue.bot" : "queue.unrated_bot", {
              seconds: ticket.bot_after,
            }),
      ),
      h(
        ".row",
        h("a.button", { href: "#/" }, t("cancel")),
        guideButton(api, game),
      ),
      alertSwitches(),
    ];
  }

  const title = () => t(`queue.${ticket.status}`);
  function view() {
    const isWaiting = ticket.status === "waiting";
    const content = isWaiting ? waiting() : h("a.button.primary", { href: "#/" }, t("to_lobby"));
    const terms = { game: game.id, rated: true, clock: ticket.clock };
    return waitingRoom(terms, title(), isWaiting, content);
  }

  return { subject: id, wayBack: "#/", title, view };
}
