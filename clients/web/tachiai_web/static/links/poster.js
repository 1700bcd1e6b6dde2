// A link's QR code, large enough for a room to scan, on a projector or on paper.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { isLoopback, path } from "../core/request.js";
import { button } from "../ui/controls.js";
import { linkAddress, linkHeading, versionName } from "./wording.js";

/** @param {PlayLink} link */
export function linkUrl(link) {
  return `${location.origin}/${linkAddress(link)}`;
}

/** @param {PlayLink} link */
export function linkQr({ id }) {
  const src = path`/v1/links/${id}/qr.svg?origin=${location.origin}`;
  return h("img.qr", { src, alt: t("links.qr"), width: 160, height: 160 });
}

/** @param {PlayLink} link */
export function posterScreen(link) {
  const view = () =>
    h(
      ".poster",
      linkQr(link),
      h(
        ".stack",
        linkHeading(link),
        h("p", t("links.scan")),
        h("p.address", h("a", { href: linkAddress(link) }, linkUrl(link))),
        isLoopback(location.href) && h("p.note", t("loopback")),
        h(
          ".row",
          button(t("links.print"), () => print()),
          h("a.button", { href: "#/lab" }, t("links.to_lab")),
        ),
      ),
    );
  return { unattended: true, placesInbox: true, title: () => versionName(link), view };
}
