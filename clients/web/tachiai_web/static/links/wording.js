// What every screen of a play link says of it.

import { rulesetTitle } from "../boards/names.js";
import { gameName } from "../boards/registry.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { nameOf } from "../ui/players.js";

/** @param {{ id: string }} link */
export function linkAddress({ id }) {
  return path`#/links/${id}`;
}

/** @param {{ game: string, ruleset_name: string }} played A link, or its match. */
export function versionName({ game, ruleset_name: name }) {
  return rulesetTitle({ id: game }, name);
}

/** Says which version it is, of which game, and whose. @param {PlayLink} link */
export function linkHeading(link) {
  return h(
    "header",
    h("h1", h("bdi", versionName(link))),
    h("p", t("links.whose", { game: gameName(link.game), name: nameOf(link.owner) })),
  );
}

/** Every way into a link's match shows this first. @param {LinkMention} link */
export function seenBy({ owner }) {
  return h("p.callout.seen-by", t("links.seen", { name: nameOf(owner) }));
}
