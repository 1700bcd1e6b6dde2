// The lab's first step: the card sheet goes out, and the designer's own comes back.

import { asPlayer, nameField } from "../account/name-field.js";
import { h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { oneAtATime } from "../core/time.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { wordProblem } from "../ui/refusals.js";
import { bullets } from "./wording.js";

const WRITTEN = ["xlsx", "csv"];
const READ = ".xlsx,.ods,.csv";
// The server stops reading past this, and a browser takes that for a lost connection.
const LARGEST_BYTES = 2 ** 20 - 1024;

/**
 * Gives the step's view.
 *
 * @param {Api} api
 * @param {Game} game
 * @param {import("./shelf.js").Shelf} shelf
 */
export function sheetStep(api, game, shelf) {
  /** @type {{ file: File, faults: string[], isInWords: boolean } | null} */
  let refused = null;
  const inTurn = oneAtATime();

  /** @param {{ target: HTMLInputElement }} event */
  async function choose({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    // Emptied, so that choosing the same file again, once mended, is a change.
    target.value = "";
    await inTurn(() => read(file));
  }

  /** @param {File} file */
  async function read(file) {
    refused = null;
    if (file.size > LARGEST_BYTES) {
      refused = { file, faults: [t("problem.too_large")], isInWords: false };
    } else {
      // A copy, since the browser cannot read the file again once it has been saved over.
      await upload(new File([await file.arrayBuffer()], file.name), false);
    }
  }

  /**
   * @param {File} file
   * @param {boolean} asFlavour
   */
  async function upload(file, asFlavour) {
    try {
      await asPlayer(api, () => shelf.upload(file, asFlavour));
      refused = null;
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.passing) throw problem;
      const { errors, unplayed } =
        /** @type {{ errors?: Record<string, string[]>, unplayed?: string[] }} */ (problem);
      const faults = errors ? Object.values(errors).flat() : [wordProblem(problem)];
      refused = { file, faults, isInWords: Boolean(unplayed) };
    }
  }

  /** @param {File} file */
  const asFlavour = (file) =>
    h(
      ".row",
      button(t("lab.as_flavour"), () => inTurn(() => upload(file, true))),
      h("span.note", t("lab.as_flavour.about")),
    );

  const download = (/** @type {string} */ format) =>
    h(
      "a.button",
      {
        href: path`/v1/games/${game.id}/rulesets/standard?format=${format}&lang=${language}`,
        download: `${game.id}.${format}`,
      },
      icon("download"),
      t(`lab.download.${format}`),
    );

  return () => [
    h("p", t("lab.cards.about")),
    nameField(),
    h(
      ".row",
      WRITTEN.map(download),
      h(
        "label.button.primary.upload",
        icon("upload"),
        t("lab.upload"),
        h("input", { type: "file", accept: READ, onchange: choose }),
      ),
    ),
    refused &&
      h(
        ".faults",
        { role: "alert" },
        h("p", h("b", t("lab.refused", { file: refused.file.name }))),
        bullets(refused.faults),
        refused.isInWords && asFlavour(refused.file),
      ),
  ];
}
