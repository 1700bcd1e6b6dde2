// The link that lets others join, as text and as a QR code.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { isLoopback, path } from "../core/request.js";
import { copyField } from "../ui/controls.js";

/** @param {TournamentSummary} tournament */
export function linkTo({ id }) {
  return location.origin + path`/#/tournaments/${id}`;
}

/** @param {TournamentSummary} tournament */
export function qrCode({ id }) {
  const src = path`/v1/tournaments/${id}/qr.svg?origin=${location.origin}`;
  return h("img.qr", { src, alt: t("tournament.qr"), width: 160, height: 160 });
}

/** @param {TournamentSummary} tournament */
export function sharePanel(tournament) {
  return h(
    "section.panel.share",
    h(
      ".stack",
      h("h2", t("tournament.share")),
      copyField("invitation", t("challenge.link"), linkTo(tournament)),
      h("p.note", t(isLoopback(location.href) ? "loopback" : "tournament.share.about")),
    ),
    qrCode(tournament),
  );
}
