// What a hosted bot printed and raised, beside each decision of a replay. Only its owner gets it.

import { reveal } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { faultName } from "../match/faults.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/**
 * @param {{ name: string, log: BotLog }} bot
 * @param {number} step The one that is shown.
 * @param {(step: number) => unknown} go
 * @param {boolean} isSought Whether the visitor came for the failure. A phone then scrolls to it.
 */
export function printsPanel({ name, log }, step, go, isSought) {
  const { items } = log;
  const failure = items.find(({ error }) => error);
  const here = items.filter(({ index }) => index === step);
  /** @type {(label: Drawn, to: Printed | undefined, props?: object) => Drawn} */
  const jump = (label, to, props) =>
    button(label, () => to && void go(to.index), { off: !to || to.index === step, ...props });
  const earlier = items.findLast(({ index }) => index < step);
  const later = items.find(({ index }) => index > step);
  return h(
    "section.prints",
    { key: name, created: isSought && failure ? reveal : null },
    h("h2.label", t("prints.title", { name })),
    items.length > 0 &&
      h(
        ".row",
        { "data-repeats": true },
        jump(icon("back"), earlier, { "aria-label": t("prints.earlier") }),
        jump(icon("forward"), later, { "aria-label": t("prints.later") }),
        failure && jump(t("prints.failure"), failure),
      ),
    here.length ? here.map(printed) : h("p.note", t(items.length ? "prints.quiet" : "prints.none")),
    log.cut && h("p.note", t("prints.cut")),
    h("p.note", t("prints.private"), " ", h("a", { href: path`#/bots/${name}` }, log.version)),
  );
}

/** @param {Printed} item */
function printed({ index, output, error }) {
  /** @type {(label: string, text: string) => Drawn} The key resets the scroll at each step. */
  const block = (label, text) =>
    h("pre.output", { key: label + index, tabindex: 0, role: "group", "aria-label": label }, text);
  return [
    error &&
      h(
        ".faults",
        h("p", h("b", faultName(error.kind)), ": ", error.detail),
        error.traceback && block(t("bots.error"), error.traceback),
      ),
    output && block(t("prints.output"), output),
  ];
}
