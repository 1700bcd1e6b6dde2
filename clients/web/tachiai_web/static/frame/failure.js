// Stands in for a screen that could not open.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem } from "../core/request.js";
import { reopen } from "../core/router.js";
import { button } from "../ui/controls.js";
import { wordProblem } from "../ui/refusals.js";

export function failureScreen(error) {
  if (!(error instanceof Problem)) reportError(error);
  return {
    title: () => t("failure.title"),
    view: () =>
      h(
        "section.panel.alone",
        h("h1", t("failure.title")),
        h("p", wordProblem(error)),
        h(
          ".row",
          h("a.button.primary", { href: "#/" }, t("to_lobby")),
          error.code !== "not_found" && button(t("failure.retry"), reopen),
        ),
      ),
  };
}
