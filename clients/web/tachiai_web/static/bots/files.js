// Reads a bot from the files or the folder that its author has picked.

import { t } from "../core/language.js";
import { LANGUAGES, mainFile } from "./examples.js";

/** These three are the server's own, from `tachiai_shared/programs.py`. */
export const DATA_SUFFIXES = [".json", ".txt", ".csv"];
const MAX_FILES = 32;
export const MAX_KIB = 256;
/** Tools make these files and folders, which hold nothing of the bot's own. */
const LEFT_OUT = /(^|\/)(\.|(__pycache__|__MACOSX|node_modules|venv)\/)/;

/** Its message is for the author. */
export class Unreadable extends Error {}

/**
 * A lone file of code becomes the main file, whatever it is called.
 * @param {File[]} picked
 * @returns {Promise<{ language: Language, files: SourceFiles, leftOut: string[] }>}
 */
export async function readBot(picked) {
  const all = new Map(picked.map((file) => [nameOf(file), file]));
  const names = [...all.keys()].filter((name) => !LEFT_OUT.test(name)).sort();
  const [language, main] = findMain(names);
  const suffixes = [...LANGUAGES[language].suffixes, ...DATA_SUFFIXES];
  const kept = names.filter((name) => name === main || suffixes.some((it) => name.endsWith(it)));
  if (kept.length > MAX_FILES) throw new Unreadable(t("bots.files.many", { most: MAX_FILES }));
  const chosen = [...all].filter(([name]) => kept.includes(name));
  // UTF-16 takes twice the bytes, so only the texts can be measured exactly.
  const bytes = chosen.reduce((sum, [, file]) => sum + file.size - 2, 0);
  if (bytes > 2 * MAX_KIB * 1024) throw tooLarge();
  /** @type {SourceFiles} */
  const files = {};
  for (const [name, file] of chosen) {
    files[name === main ? mainFile(language) : name] = await textOf(name, file);
  }
  if (isTooLarge(files)) throw tooLarge();
  return { language, files, leftOut: names.filter((name) => !kept.includes(name)) };
}

/** @param {SourceFiles} files */
export function isTooLarge(files) {
  return new Blob(Object.values(files)).size > MAX_KIB * 1024;
}

function tooLarge() {
  return new Unreadable(t("bots.files.large", { most: MAX_KIB }));
}

/** Returns its path within the folder that was picked. @param {File} file */
function nameOf(file) {
  return file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
}

/**
 * @param {string[]} names
 * @returns {[Language, string]}
 */
function findMain(names) {
  const code = /** @type {Language[]} */ (Object.keys(LANGUAGES)).flatMap((language) =>
    names
      .filter((name) => LANGUAGES[language].suffixes.some((it) => name.toLowerCase().endsWith(it)))
      .map((name) => /** @type {[Language, string]} */ ([language, name])),
  );
  const main = code.find(([language, name]) => code.length === 1 || name === mainFile(language));
  if (!main) throw new Unreadable(t(code.length ? "bots.files.no_main" : "bots.files.no_code"));
  return main;
}

/**
 * Reads UTF-8, UTF-16 with its mark, or else the old encoding of Windows.
 * @param {string} name
 * @param {File} file
 */
async function textOf(name, file) {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Unreadable(t("bots.files.unreadable", { name }));
  });
  const mark = new Uint8Array(buffer.slice(0, 2)).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(buffer);
  } catch {
    text = new TextDecoder("windows-1252").decode(buffer);
  }
  if (text.includes("\0")) throw new Unreadable(t("bots.files.unreadable", { name }));
  return text.replace(/\r\n?/g, "\n");
}
