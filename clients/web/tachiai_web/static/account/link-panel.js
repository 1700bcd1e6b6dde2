// Makes a sign-in link for another device, and draws its QR code.

import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { isLoopback, secondsUntil } from "../core/request.js";
import { pause } from "../core/time.js";
import { button, copyField } from "../ui/controls.js";
import { withPassword } from "./password.js";

/** The blank margin that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** @param {Api} api */
export function linkPanel(api) {
  /** @type {{ url: string, expires_at: string, qr: string[] } | null} */
  let link = null;

  /** @param {string} [password] */
  async function make(password) {
    const made = await api.once("POST", "/v1/me/sign-in-links", { body: { password } });
    link = made;
    run(async () => {
      await pause(secondsUntil(made.expires_at), api.signal);
      if (link === made) link = null;
    });
  }

  return () =>
    h(
      "section.panel",
      h("h2", t("link.title")),
      h("p", t("link.about")),
      link && [
        qrCode(link.qr),
        isLoopback(link.url) && h("p.callout", t("loopback")),
        copyField("sign-in-link", t("link.label"), link.url),
        h("p.note", { role: "status" }, t("link.warning")),
      ],
      button(t(link ? "link.again" : "link.make"), () => withPassword(api, t("link.make"), make)),
    );
}

/** @param {string[]} rows Of modules, where 1 is dark. */
function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: { length } }) =>
        `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`,
    ),
  );
  return h(
    "svg.sign-in-code",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": t("link.qr") },
    h("rect", { width: side, height: side, fill: "#fff" }),
    h("path", { d: runs.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}
