// Opens, shows and closes the link by which anybody plays a version.

import { asPlayer } from "../account/name-field.js";
import { noteSomethingToLose } from "../account/reminder.js";
import { rulesetTitle } from "../boards/names.js";
import { gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { day, t } from "../core/language.js";
import { isLoopback, path } from "../core/request.js";
import { linkQr, linkUrl } from "../links/poster.js";
import { linkAddress, versionName } from "../links/wording.js";
import { button, copyField } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";

/**
 * Gives a view for one version, whose open link is `link`. It calls `changed` once it has opened or
 * closed one. It also lists the designer's other open links, since a link outlasts its version.
 * @param {Api} api
 */
export function linkPanel(api) {
  /** @type {PlayLink[]} */
  let own = [];
  async function refresh() {
    if (account.name) own = (await api.get("/v1/links", {})).items;
  }
  run(refresh);

  /**
   * @param {Game} game
   * @param {Contender} contender
   * @param {PlayLink | null} link
   * @param {() => unknown} changed
   */
  return (game, { name, ruleset: given }, link, changed) => {
    const settle = () => Promise.all([refresh(), changed()]);

    async function open() {
      const question = t("links.open.question", { name: rulesetTitle(game, name) });
      if (!(await confirmed(question, t("links.open.warning"), t("links.open.yes")))) return;
      await asPlayer(api, async () => {
        const ruleset = typeof given === "string" ? given : { ...given, name };
        await api.post("/v1/links", { game: game.id, ruleset });
        noteSomethingToLose();
        await settle();
      });
    }

    /** @param {PlayLink} it */
    function closeButton(it) {
      const values = { name: versionName(it) };
      async function close() {
        const question = t("links.close.question", values);
        if (!(await confirmed(question, t("links.close.warning"), t("links.close")))) return;
        await api.delete(path`/v1/links/${it.id}`);
        await settle();
      }
      const label = `${t("links.close")}: ${values.name}`;
      return button(t("links.close"), close, { "aria-label": label });
    }

    /** @param {PlayLink} it */
    const entry = (it) =>
      h(
        "li.entry",
        { key: it.id },
        h(
          "span.main",
          h("a", { href: `${linkAddress(it)}/poster` }, h("bdi", versionName(it))),
          h("span.note", gameName(it.game), " · ", day(it.created_at)),
        ),
        closeButton(it),
      );

    const others = own.filter(({ id }) => id !== link?.id);
    return h(
      ".stack.play-link",
      link
        ? shared(link, closeButton(link))
        : [h("p", t("links.about")), button(t("links.open"), open, { kind: "primary" })],
      others.length > 0 && [h("p.label", t("links.others")), h("ul.entries", others.map(entry))],
    );
  };
}

/**
 * @param {PlayLink} link
 * @param {Drawn} closeButton
 */
function shared(link, closeButton) {
  const url = linkUrl(link);
  // It is refused when the user thinks better of it, and the address is there to copy.
  const share = () => navigator.share({ title: versionName(link), url }).catch(() => {});
  return h(
    ".row.share",
    h(
      ".stack",
      h("p", t("links.is_open", { name: versionName(link) })),
      copyField("play-link", t("challenge.link"), url),
      isLoopback(url) && h("p.note", t("loopback")),
      h(
        ".row",
        "share" in navigator && button(t("links.share"), share),
        h("a.button", { href: `${linkAddress(link)}/poster` }, t("links.poster")),
        closeButton,
      ),
    ),
    linkQr(link),
  );
}
