// Shows that a finished match's deal is the one that was promised before its first move.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { icon } from "../ui/icons.js";

/** The rules API has played the record again; where it can, the browser hashes the seed too. */
export async function checkDeal(match, record, { verified }) {
  // Browsers offer SHA-256 only to pages from HTTPS or from their own machine.
  const digest = await crypto.subtle?.digest("SHA-256", new TextEncoder().encode(record.seed));
  const hex =
    digest && [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
  const promised = [record.commitment, hex?.join("") ?? record.commitment];
  return {
    holds: verified && promised.every((hash) => hash === match.commitment),
    hashedHere: !!hex,
  };
}

export function proof({ holds, hashedHere }, record) {
  return h(
    "details.proof",
    { class: { holds } },
    h("summary", icon(holds ? "check" : "close"), t(holds ? "proof.holds" : "proof.fails")),
    h("p", t("proof.about"), " ", holds && t(hashedHere ? "proof.here" : "proof.server")),
    h(
      "dl",
      h("dt.label", t("proof.seed")),
      h("dd", h("code", record.seed)),
      h("dt.label", t("proof.commitment")),
      h("dd", h("code", record.commitment)),
    ),
  );
}
