// The list of versions, and all about the current one: its warnings, options, cards and files.

import { asPlayer } from "../account/name-field.js";
import { rulesetTitle } from "../boards/names.js";
import { h } from "../core/dom.js";
import { moment, t, tOr } from "../core/language.js";
import { Problem } from "../core/request.js";
import { button, choice, textField } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { wordProblem } from "../ui/refusals.js";
import { saveRuleset, saveUpload } from "./files.js";
import { IN_BROWSER } from "./shelf.js";
import { folded, warningBox } from "./wording.js";

const LONGEST_NAME = 60;

/**
 * Gives the view.
 *
 * @param {Api} api
 * @param {Game} game
 * @param {import("./shelf.js").Shelf} shelf
 */
export function versionsStep(api, game, shelf) {
  /** @type {{ id: string, text: string, fault: (() => string) | null } | null} */
  let renaming = null;

  /** @param {Event} event */
  async function rename(event) {
    event.preventDefault();
    if (!renaming?.text.trim()) return;
    try {
      await shelf.rename(renaming.id, renaming.text);
      renaming = null;
    } catch (problem) {
      if (!(problem instanceof Problem && renaming) || problem.passing) throw problem;
      renaming.fault = () => wordProblem(problem);
    }
  }

  /** @param {Version} version */
  async function remove({ id, name }) {
    const question = t("lab.delete.question", { name });
    if (await confirmed(question, t("lab.delete.about"), t("lab.delete"))) await shelf.remove(id);
  }

  /** @param {VersionEntry} entry */
  function line({ id, name, upload }) {
    const about = id === IN_BROWSER ? t("lab.in_browser") : t("lab.built_in");
    const count = upload?.warning_count;
    const label = [
      h("b", h("bdi", rulesetTitle(game, name))),
      count ? h("span.tag.warned", t("lab.warning_count", { count })) : null,
      h("span.note", upload ? `${descent(game, upload)} · ${moment(upload.created_at)}` : about),
    ];
    return [id, h("span.line", label)];
  }

  /** @param {Version} version */
  function housekeeping(version) {
    const { id, name, upload } = version;
    if (renaming?.id === id) {
      const focus = (/** @type {HTMLInputElement} */ input) => input.select();
      return h(
        "form.row.renaming",
        { onsubmit: rename },
        textField("version", t("lab.name"), renaming, { maxlength: LONGEST_NAME, created: focus }),
        h("button.button.primary", t("lab.rename")),
        button(t("cancel"), () => (renaming = null)),
      );
    }
    const keep = () => asPlayer(api, () => shelf.keepBrowserCards());
    return h(
      ".row",
      upload && button(t("lab.rename"), () => (renaming = { id, text: name, fault: null })),
      id === IN_BROWSER && button(t("lab.keep"), keep, { kind: "primary" }),
      (upload || id === IN_BROWSER) && button(t("lab.delete"), () => remove(version)),
    );
  }

  /** @param {Version} version */
  function files({ upload, ruleset }) {
    const saving = (/** @type {string} */ label, /** @type {() => unknown} */ save) =>
      button([icon("download"), label], save);
    return h(
      ".row.files",
      upload &&
        upload.origin !== "fix" &&
        saving(t("lab.download.own"), () => saveUpload(api, upload)),
      saving(t("lab.download.as_read"), () => saveRuleset(api, game, ruleset, "xlsx")),
    );
  }

  return () => {
    const version = shelf.current;
    const title = rulesetTitle(game, version.name);
    const about = version.upload ? "" : tOr("", `${game.id}.ruleset.${version.name}.about`, {});
    const choose = (/** @type {string} */ id) => shelf.choose(id);
    return [
      choice(t("lab.versions"), "version", shelf.entries.map(line), version.id, choose, "versions"),
      h(
        "section.version",
        h("h3", { "aria-live": "polite" }, t("lab.using", { name: title })),
        about && h("p", about),
        warningBox(title, version.warnings),
        folded(t("lab.contents"), [
          files(version),
          options(game, version.cards),
          game.cardList?.(version.cards),
        ]),
        housekeeping(version),
      ),
    ];
  };
}

/**
 * Says where a version came from.
 *
 * @param {Game} game
 * @param {UploadSummary} upload
 */
function descent(game, { parent, origin }) {
  if (!parent) return t(origin === "fix" ? "lab.from.search" : "lab.from.upload");
  const name = rulesetTitle(game, parent.name);
  return t(origin === "fix" ? "lab.from.fix" : "lab.from.parent", { name });
}

/**
 * @param {Game} game
 * @param {WholeRuleset} ruleset
 */
function options(game, ruleset) {
  const option = (/** @type {[string, unknown]} */ [key, value]) => {
    const label = tOr("", `${game.id}.option.${key}`, {});
    const shown =
      typeof value === "boolean"
        ? t(`${game.id}.${value ? "yes" : "no"}`)
        : [value].flat().join("/");
    return label && h("div", h("dt", label), h("dd", shown));
  };
  return h(
    "dl.read-options",
    { "aria-label": t("lab.options") },
    Object.entries(ruleset).map(option).filter(Boolean),
  );
}
