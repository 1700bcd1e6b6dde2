// The editor's code: its language, its files, and the ways to replace them.

import { h } from "../core/dom.js";
import { listOf, t } from "../core/language.js";
import { button, choice, menu } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { codeField, placeOf, selectLine } from "./code-field.js";
import { LANGUAGES, mainFile } from "./examples.js";
import { DATA_SUFFIXES, readBot, Unreadable } from "./files.js";

const SUFFIXES = [...Object.values(LANGUAGES).flatMap((it) => it.suffixes), ...DATA_SUFFIXES];
const MOST_NAMED = 5;

/** @param {import("./drafts.js").Drafting} draft */
export function sourcePanel(draft) {
  let wanted = "";
  /** What to say of the files that were picked last. @type {Drawn} */
  let remark = null;
  const shown = () => (wanted in draft.files ? wanted : mainFile(draft.value.language));

  /** @param {Partial<Draft>} code */
  async function replace(code) {
    if (!(await draft.mayBeReplaced())) return false;
    draft.update({ ...code, sent: null, isEdited: false });
    remark = null;
    return true;
  }

  /** Code may be pasted before its language is chosen, so a lone file stays. @param {Language} language */
  function speak(language) {
    const texts = Object.values(draft.value.files ?? {});
    if (texts.length !== 1) return replace({ language, files: null });
    draft.update({ language, files: { [mainFile(language)]: texts[0] } });
  }

  /** @param {{ target: HTMLInputElement }} event */
  async function pick({ target }) {
    const picked = Array.from(target.files ?? []);
    target.value = ""; // Or the same file, once mended, could not be picked again.
    if (!picked.length) return;
    try {
      const { leftOut, ...code } = await readBot(picked);
      if (!(await replace(code)) || !leftOut.length) return;
      const more = leftOut.length > MOST_NAMED ? ["…"] : [];
      const names = listOf([...leftOut.slice(0, MOST_NAMED), ...more]);
      remark = h("p.note", { role: "status" }, t("bots.files.left_out", { names }));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      remark = h("p.fault", { role: "alert" }, error.message);
    }
  }

  /** @type {(label: string, props: object) => Drawn} */
  const picker = (label, props) =>
    h(
      "label.button.upload",
      icon("upload"),
      label,
      h("input", { type: "file", multiple: true, onchange: pick, ...props }),
    );

  /** @param {string} text */
  function write(text) {
    draft.update({ files: { ...draft.files, [shown()]: text }, isEdited: true });
  }

  function view() {
    const { language, files } = draft.value;
    const names = Object.keys(draft.files).map((name) => [name, name]);
    const languages = Object.entries(LANGUAGES).map(([id, { label }]) => [id, label]);
    return [
      choice(t("bots.language"), "language", languages, language, speak),
      h(
        ".row",
        picker(t("bots.open_files"), { accept: SUFFIXES.join() }),
        picker(t("bots.open_folder"), { webkitdirectory: true }),
        files && button(t("bots.example"), () => replace({ files: null }), { kind: "quiet" }),
      ),
      remark,
      names.length > 1 &&
        menu(t("bots.file"), names, shown(), (/** @type {string} */ name) => (wanted = name)),
      codeField(t("bots.code", { file: shown() }), draft.files[shown()], write),
    ];
  }

  /** Returns a button that goes to the line which the error names, if any. @param {string} error */
  function pointer(error) {
    const place = placeOf(error, draft.files);
    if (!place) return null;
    return button(t("bots.to_line", place), () => {
      wanted = place.file;
      requestAnimationFrame(() => selectLine(place.line));
    });
  }

  return { view, pointer };
}
