// The versions that a designer can work with: his uploads, then the built-in rulesets.

import { noteSomethingToLose } from "../account/reminder.js";
import { GAMES } from "../boards/registry.js";
import { account } from "../core/account.js";
import { language } from "../core/language.js";
import { path } from "../core/request.js";
import { bench } from "./bench.js";

const UPLOADS = "/v1/uploads";
const STANDARD = "standard";
export const IN_BROWSER = "browser";

/**
 * Keep a ruleset among the player's versions, and make it the current one.
 *
 * @param {Api} api
 * @param {WholeRuleset} ruleset
 */
export async function keepRuleset(api, ruleset) {
  const kept = await api.post(UPLOADS, { ruleset }, {});
  noteSomethingToLose();
  bench.update({ current: kept.id });
  return kept;
}

export class Shelf {
  #api;
  #game;
  /** @type {UploadSummary[]} */
  #uploads = [];
  /** @type {Map<string, Version>} */
  #loaded = new Map();

  /**
   * @param {Api} api
   * @param {Game} game
   */
  constructor(api, game) {
    this.#api = api;
    this.#game = game;
  }

  /** Fetch the list, and every version that the bench names. */
  async refresh() {
    const hasSheets = this.#game.parts.includes("sheets");
    /** @type {UploadSummary[]} */
    const all =
      account.name && hasSheets ? (await this.#api.get(UPLOADS, { limit: 200 })).items : [];
    this.#uploads = all.filter(
      ({ game }) => GAMES.find(({ id }) => id === game)?.base === this.#game.base,
    );
    const { cards, file, current, rivals } = bench.value;
    if (cards && hasSheets) {
      const name = file?.replace(/\.\w+$/, "") ?? cards.name;
      const named = { ...cards, name };
      this.#loaded.set(IN_BROWSER, {
        id: IN_BROWSER,
        name,
        ruleset: named,
        cards: named,
        warnings: [],
      });
    }
    await Promise.all([STANDARD, current, ...rivals].map((id) => id && this.load(id)));
  }

  /** @returns {VersionEntry[]} The newest first. */
  get entries() {
    const local = bench.value.cards && this.#loaded.get(IN_BROWSER);
    return [
      ...this.#uploads.map((upload) => ({ id: upload.id, name: upload.name, upload })),
      ...(local ? [local] : []),
      ...(this.#game.lab?.rulesets ?? this.#game.rulesets).map((name) => ({ id: name, name })),
    ];
  }

  /** The one that the designer is working on. */
  get current() {
    const chosen = this.#ready(bench.value.current ?? IN_BROWSER);
    return chosen ?? /** @type {Version} */ (this.#loaded.get(STANDARD));
  }

  /** Those that it is to be playtested against, in the list's order. */
  get rivals() {
    const { id: own } = this.current;
    const chosen = this.entries.filter(({ id }) => id !== own && bench.value.rivals.includes(id));
    return chosen.flatMap(({ id }) => this.#ready(id) ?? []);
  }

  /**
   * Null if there is no such version, as after it was deleted on another device.
   *
   * @param {string} id
   */
  async load(id) {
    const entry = this.entries.find((each) => each.id === id);
    if (entry && !this.#loaded.has(id)) this.#loaded.set(id, await this.#fetch(entry));
    return this.#ready(id);
  }

  /**
   * Make an uploaded file the current version, with the one before it as its rival.
   *
   * @param {File} file
   * @param {boolean} asFlavour Whether words that may be effects are kept as the cards' flavour.
   */
  async upload(file, asFlavour) {
    const body = new FormData();
    body.append("file", file);
    const query = {
      game: this.#game.id,
      lang: language,
      ...(asFlavour && { unplayed: "flavour" }),
    };
    const { id } = await this.#api.upload(UPLOADS, body, query);
    noteSomethingToLose();
    const before = this.current;
    const isSequel = before.id !== id && typeof before.ruleset !== "string";
    await this.#refreshWith(id);
    bench.update({ current: id });
    // Proposals that he has not ticked himself would crowd out the comparison of the two.
    const variants = bench.value.variants ?? [];
    if (isSequel) bench.update({ rivals: [before.id], baseline: null, variants });
  }

  async keepBrowserCards() {
    const { id } = await keepRuleset(this.#api, this.current.cards);
    await this.#refreshWith(id);
    bench.update({ cards: null, file: null });
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  async rename(id, name) {
    const renamed = await this.#api.once("PATCH", path`/v1/uploads/${id}`, { body: { name } });
    this.#loaded.set(id, versionOf(renamed));
    await this.refresh();
  }

  /** @param {string} id */
  async remove(id) {
    if (id === IN_BROWSER) bench.update({ cards: null, file: null });
    else await this.#api.once("DELETE", path`/v1/uploads/${id}`, {});
    await this.refresh();
    const [{ id: newest }] = this.entries;
    await this.load(newest);
    bench.update({ current: newest });
  }

  /** @param {string} id */
  async #refreshWith(id) {
    await this.refresh();
    await this.load(id);
  }

  /** @param {string} id */
  #ready(id) {
    return (this.entries.some((entry) => entry.id === id) && this.#loaded.get(id)) || null;
  }

  /** @param {VersionEntry} entry */
  async #fetch({ id, name, upload }) {
    if (upload) return versionOf(await this.#api.get(path`/v1/uploads/${id}`, {}));
    const cards = await this.#api.get(path`/v1/games/${this.#game.id}/rulesets/${name}`, {});
    return { id, name, ruleset: name, cards, warnings: [] };
  }
}

/**
 * @param {UploadSummary & { ruleset: WholeRuleset, warnings: { messages: Record<string, string> }[] }} answer
 * @returns {Version}
 */
function versionOf({ ruleset, warnings, ...upload }) {
  const { id, name } = upload;
  return { id, name, upload, ruleset, cards: ruleset, warnings: warnings.map((it) => it.messages) };
}
