// A ticket that waits while its own screen is closed. It is shown, with Cancel, until it is gone.

import { gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { Api, isReconnecting } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { current, go } from "../core/router.js";
import { button } from "../ui/controls.js";

/**
 * The tickets that this tab is done with, and whether the server has said that they are closed.
 * @type {Map<string, boolean>}
 */
const left = new Map();

/**
 * Goes on through a lost connection, and whatever screen opens next.
 * @param {string} id
 */
export async function leaveQueue(id) {
  if (left.has(id)) return;
  const api = new Api(new AbortController().signal);
  const url = path`/v1/tickets/${id}`;
  left.set(id, false);
  try {
    await api.delete(url);
    forgetTicket(id);
  } catch (problem) {
    left.delete(id);
    if (!(problem instanceof Problem) || problem.code !== "already_matched") throw problem;
    go(path`#/matches/${(await api.get(url)).match}`);
  }
}

/**
 * For one that has closed: `/v1/me` may list it a moment longer.
 * @param {string} id
 */
export function forgetTicket(id) {
  left.set(id, true);
}

export function ticketBar() {
  const ticket = account.me?.ticket;
  const isOnScreen = current.section === "queue" && location.hash.endsWith(`/${ticket?.id}`);
  if (!ticket || isOnScreen) return null;
  const isLeaving = left.has(ticket.id);
  if (left.get(ticket.id) || (isLeaving && !isReconnecting())) return null;
  const game = gameName(ticket.game);
  return h(
    ".ticket",
    h("p", { role: "status" }, t(isLeaving ? "queue.leaving" : "queue.elsewhere", { game })),
    button(t("cancel"), () => leaveQueue(ticket.id), { off: isLeaving }),
  );
}
