// Saves what the server gives only to a token, or only for a POST, so that no link can fetch it.

import { language } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { bench } from "./bench.js";

const KEPT_MS = 60_000;

/**
 * @param {Api} api
 * @param {Game} game
 * @param {string | WholeRuleset} ruleset
 * @param {"xlsx" | "csv" | "pdf"} format
 */
export async function saveRuleset(api, game, ruleset, format) {
  const query = { format, lang: language, paper: bench.value.paper };
  const url = path`/v1/games/${game.id}/rulesets/export`;
  const name = typeof ruleset === "string" ? ruleset : ruleset.name;
  const file = api.once("POST", url, { query, body: { ruleset }, asFile: true });
  await save(file, `${name}.${format}`).catch((problem) => {
    // The server names the letters that it cannot print in the reader's own language.
    const [detail] = (format === "pdf" && !problem.limit && problem.errors?.ruleset) || [];
    throw detail ? new Problem(problem.status, { code: "unprintable", detail }) : problem;
  });
}

/**
 * The file as it was uploaded.
 *
 * @param {Api} api
 * @param {UploadSummary} upload
 */
export function saveUpload(api, { id, filename }) {
  return save(api.once("GET", path`/v1/uploads/${id}/file`, { asFile: true }), filename);
}

/**
 * The records of the real matches on a version, one to a line.
 *
 * @param {Api} api
 * @param {Game} game
 * @param {Contender} version
 */
export function saveRecords(api, game, { name, ruleset }) {
  const options = { body: { game: game.id, ruleset }, asFile: true };
  return save(api.once("POST", "/v1/real-matches/records", options), `${name}.jsonl`);
}

/**
 * @param {Promise<Blob>} file
 * @param {string} filename
 */
async function save(file, filename) {
  const href = URL.createObjectURL(await file);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
