// Asks whether an application may act for the account: OAuth's authorization endpoint.
// Anybody can write a request's address, so the browser is sent there only by a click.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem } from "../core/request.js";
import { reopen } from "../core/router.js";
import { button } from "../ui/controls.js";
import { allowButton } from "./allow.js";
import { answerer, claimedName, consentScreen, terms } from "./parts.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * @param {import("../core/api.js").Api} api
 * @param {string} query The authorization request's query string.
 */
export async function appConsentScreen(api, query = "") {
  const [{ application, scopes, fault, refusal }, who] = await Promise.all([
    api.post("/v1/consents/app/preview", { query }),
    answerer(api),
  ]);
  if (fault) return faultScreen(fault, refusal);

  /** @type {{ title: string, address: string } | null} */
  let ending = null;

  /** @type {(title: string, address: string) => void} */
  function leave(title, address) {
    // This page stays open when the address is an app's own scheme.
    ending = { title, address };
    location.replace(address);
  }

  const allow = allowButton(api.signal, async () => {
    try {
      const { redirect } = await api.once("POST", "/v1/consents/app", { body: { query } });
      leave("consent.allowed", redirect);
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.code !== "insufficient_scope") throw problem;
      reopen();
    }
  });

  const question = () => [
    destination(t("consent.app.asker"), refusal),
    claimedName(application.name),
    terms(scopes),
    who.view(),
    h("p", t("consent.app.code")),
    h(
      ".row.end",
      button(t("consent.deny"), () => leave("consent.denied", refusal)),
      who.mayAllow() && allow(),
    ),
  ];

  return consentScreen(
    () => t(ending?.title ?? "consent.app.title"),
    () => (ending ? wayBack(ending.address) : question()),
  );
}

/**
 * @param {{ error: string, description: string }} fault
 * @param {string | null} refusal
 */
function faultScreen({ error, description }, refusal) {
  return consentScreen(
    () => t("consent.fault.title"),
    () => [
      h("p", t("consent.fault.about")),
      h(
        "p",
        h("span.label", t("consent.fault.developer")),
        h("code.claimed", { lang: "en" }, `${error}: ${description}`),
      ),
      refusal ? wayBack(refusal) : h("p", t("consent.fault.no_way_back")),
    ],
  );
}

/** @param {string} address */
function wayBack(address) {
  return [
    destination(t("consent.app.address"), address),
    button(t("consent.app.back"), () => location.replace(address)),
  ];
}

/**
 * Shows the origin as this browser reads it, since that is where it will go.
 * @type {(label: string, address: string) => Drawn}
 */
function destination(label, address) {
  const { protocol, hostname, origin } = new URL(address);
  const isWeb = ["http:", "https:"].includes(protocol);
  const isLocal = LOOPBACK.test(hostname);
  return h(
    "div",
    h("p.label", label),
    h("p.identity.origin", { dir: "ltr", translate: "no" }, isWeb ? origin : protocol),
    (!isWeb || isLocal) && h("p.note", t("consent.app.local")),
    protocol === "http:" && !isLocal && h("p.fault", t("consent.app.plain_http")),
  );
}
