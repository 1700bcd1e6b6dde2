// Saves what the server gives only to a token, or only for a POST, so that no link can fetch it.

import { language } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { credentials } from "../core/saved.js";
import { bench } from "./bench.js";

const KEPT_MS = 60_000;

/**
 * @param {Api} api
 * @param {Game} game
 * @param {string | WholeRuleset} ruleset
 * @param {"xlsx" | "csv" | "pdf"} format
 */
export async function saveRuleset(api, game, ruleset, format) {
  const query = new URLSearchParams({ format, lang: language, paper: bench.value.paper });
  const url = `${path`/v1/games/${game.id}/rulesets/export`}?${query}`;
  const name = typeof ruleset === "string" ? ruleset : ruleset.name;
  const request = { method: "POST", body: JSON.stringify({ ruleset }) };
  await save(api, url, `${name}.${format}`, request).catch((problem) => {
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
  const headers = { Authorization: `Bearer ${credentials.value.token}` };
  return save(api, path`/v1/uploads/${id}/file`, filename, { headers });
}

/**
 * @param {Api} api
 * @param {string} url
 * @param {string} filename
 * @param {RequestInit} options
 */
async function save({ signal }, url, filename, options) {
  const response = await fetch(url, { ...options, signal, cache: "no-store" }).catch(() => {
    signal.throwIfAborted();
    throw new Problem(0, { code: "offline" });
  });
  if (!response.ok) {
    throw new Problem(
      response.status,
      await response.json().catch(() => ({ code: "unavailable" })),
    );
  }
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
