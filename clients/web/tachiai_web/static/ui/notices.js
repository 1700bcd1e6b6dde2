// Word of a lost connection, and of whatever failed with no better place to say so.

import { account } from "../core/account.js";
import { isReconnecting } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem } from "../core/request.js";
import { current, reopen } from "../core/router.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { wordProblem } from "./refusals.js";

let failure = null;

export function showFailure(error) {
  if (!(error instanceof Problem)) reportError(error);
  // The token was revoked, or the account deleted: with it, even the public lists are refused.
  if (error.code === "unauthorized" && account.name) {
    account.forget();
    reopen();
  }
  failure = { error, visit: current.visits };
}

export function notices() {
  const dismiss = () => (failure = null);
  return h(
    ".notices",
    isReconnecting() && h("p.notice", { role: "status" }, t("reconnecting")),
    failure?.visit === current.visits &&
      h(
        ".notice.bad",
        h("p", { role: "alert" }, wordProblem(failure.error)),
        button(icon("close"), dismiss, { kind: "quiet", "aria-label": t("close") }),
      ),
  );
}
