// The lab's first step: the card sheet goes out, and the designer's own comes back.

import { h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { path } from "../core/request.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { wordProblem } from "../ui/refusals.js";
import { bench } from "./bench.js";

const FORMATS = ["xlsx", "csv"];
// The server stops reading past this, and a browser takes that for a lost connection.
const LARGEST_BYTES = 2 ** 20;

/** Gives the step's view. `standard` is the ruleset whose cards are used until others come. */
export function sheetStep(api, game, standard) {
  const rulesets = path`/v1/games/${game.id}/rulesets`;
  let refused = null;

  async function upload({ target }) {
    const [file] = target.files;
    if (!file) return;
    const body = new FormData();
    body.append("file", file);
    // Emptied, so that choosing the same file again, once mended, is a change.
    target.value = "";
    const refuse = (faults) => (refused = { file: file.name, faults });
    if (file.size > LARGEST_BYTES) return refuse([t("problem.too_large")]);
    try {
      const { ruleset } = await api.once("POST", `${rulesets}/check`, {
        body,
        query: { lang: language },
      });
      bench.update({ cards: ruleset, file: file.name });
      refused = null;
    } catch (problem) {
      if (![413, 422].includes(problem.status)) throw problem;
      refuse(problem.errors ? Object.values(problem.errors).flat() : [wordProblem(problem)]);
    }
  }

  function useStandard() {
    bench.update({ cards: null, file: null });
    refused = null;
  }

  const download = (format) =>
    h(
      "a.button",
      {
        href: `${rulesets}/standard?format=${format}&lang=${language}`,
        download: `${game.id}.${format}`,
      },
      icon("download"),
      t(`lab.download.${format}`),
    );

  return () => {
    const { cards, file } = bench.value;
    return [
      h("p", t("lab.cards.about")),
      h(
        ".row",
        FORMATS.map(download),
        h(
          "label.button.primary.upload",
          icon("upload"),
          t("lab.upload"),
          h("input", {
            type: "file",
            accept: FORMATS.map((format) => `.${format}`).join(),
            onchange: upload,
          }),
        ),
      ),
      refused &&
        h(
          ".faults",
          { role: "alert" },
          h("p", h("b", t("lab.refused", { file: refused.file }))),
          h(
            "ul",
            refused.faults.map((fault) => h("li", fault)),
          ),
        ),
      h(
        ".row.spread.in-use",
        h(
          "p",
          { role: "status" },
          icon("check"),
          cards ? t("lab.using.own", { file }) : t("lab.using.standard"),
        ),
        cards && button(t("lab.use_standard"), useStandard),
      ),
      h("details", h("summary", t("all_cards")), game.cardList(cards ?? standard)),
    ];
  };
}
