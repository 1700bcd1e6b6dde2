// Word of a lost connection, and of whatever failed with no better place to say so.

import { account } from "../core/account.js";
import { Api, isReconnecting } from "../core/api.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem } from "../core/request.js";
import { current, reopen } from "../core/router.js";
import { pause } from "../core/time.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { wordProblem } from "../ui/refusals.js";

const READING_SECONDS = 4;

let failure = null;

export function showFailure(error) {
  if (!(error instanceof Problem)) reportError(error);
  // The token was revoked, or the account deleted: with it, even the public lists are refused.
  if (error.code === "unauthorized" && account.name) {
    account.forget();
    reopen();
  }
  failure = { error, visit: current.visits };
  if (["offline", "unavailable"].includes(error.code)) run(() => dismissOnceBack(failure));
}

async function dismissOnceBack(shown) {
  const api = new Api(new AbortController().signal);
  await pause(READING_SECONDS, api.signal);
  if (failure === shown) await api.get("/v1/queues");
  if (failure === shown) failure = null;
}

export function notices() {
  const dismiss = () => (failure = null);
  const hasFailed = failure?.visit === current.visits;
  const news = current.screen?.notice?.() || (isReconnecting() && t("reconnecting"));
  return h(
    ".notices",
    news && !hasFailed && h("p.notice", { role: "status" }, news),
    hasFailed &&
      h(
        ".notice.bad",
        h("p", { role: "alert" }, wordProblem(failure.error)),
        button(icon("close"), dismiss, { kind: "quiet", "aria-label": t("close") }),
      ),
  );
}
