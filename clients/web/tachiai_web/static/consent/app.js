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
    preview(api, query),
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
    h("p", t("consent.app.code", { origin: originOf(refusal) })),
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
 * Returns the server's reading of the request. One that is empty or too long is a fault too, and so
 * is an address that this browser cannot read, such as https://1.2.3.4.5.
 * @param {import("../core/api.js").Api} api
 * @param {string} query
 */
async function preview(api, query) {
  /** @param {string} description */
  const faulty = (description) => ({ fault: { error: "invalid_request", description } });
  const found = await api.post("/v1/consents/app/preview", { query }).catch((problem) => {
    if (problem.status !== 422) throw problem;
    return faulty(problem.detail);
  });
  try {
    if (found.refusal) new URL(found.refusal);
    return found;
  } catch {
    return faulty("'redirect_uri' is not an address that a browser can open.");
  }
}

/**
 * @param {{ error: string, description: string }} fault
 * @param {string | null} [refusal]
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
 * Returns the origin, or an app's scheme, as this browser reads it: that is where it will go.
 * @param {string} address
 */
function originOf(address) {
  const { protocol, origin } = new URL(address);
  return protocol === "http:" || protocol === "https:" ? origin : protocol;
}

/** @type {(label: string, address: string) => Drawn} */
function destination(label, address) {
  const { protocol, hostname } = new URL(address);
  const origin = originOf(address);
  const isLocal = origin === protocol || LOOPBACK.test(hostname);
  return h(
    "div",
    h("p.label", label),
    h("p.identity.origin", { dir: "ltr", translate: "no" }, origin),
    isLocal && h("p.note", t("consent.app.local")),
    protocol === "http:" && !isLocal && h("p.fault", t("consent.app.plain_http")),
  );
}
