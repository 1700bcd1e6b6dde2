// The versions that a designer can work with: his uploads, then the built-in rulesets.

import { noteSomethingToLose } from "../account/reminder.js";
import { GAMES } from "../boards/registry.js";
import { account } from "../core/account.js";
import { language } from "../core/language.js";
import { path } from "../core/request.js";
import { bench, workOn } from "./bench.js";

const UPLOADS = "/v1/uploads";
const STANDARD = "standard";
export const IN_BROWSER = "browser";

/**
 * Keep a ruleset among the player's versions, and make it the current one.
 *
 * @param {Api} api
 * @param {WholeRuleset} ruleset
 * @param {{ parent?: string | null, origin?: string }} descent
 */
export async function keepRuleset(api, ruleset, descent = {}) {
  const kept = await api.post(UPLOADS, { ruleset }, { ...descent, lang: language });
  noteSomethingToLose();
  workOn(kept.id);
  return kept;
}

/**
 * Returns how a request names that version as a parent, or null if it cannot be one.
 *
 * @param {VersionEntry} version
 */
export function asParent({ id }) {
  return id === IN_BROWSER ? null : id;
}

export class Shelf {
  #api;
  #game;
  /** @type {UploadSummary[]} */
  #uploads = [];
  /** @type {Map<string, Version>} */
  #loaded = new Map();
  #lastChosen = "";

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
    const { cards, file, current } = bench.value;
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
    // The built-in one stands in whenever the current one has just been deleted.
    const wanted = new Set([STANDARD, this.entries[0].id, current]);
    await Promise.all([...wanted].map((id) => id && this.load(id)));
    await this.#loadRivals();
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

  /** The one that the designer is working on: the one that he chose, or else his newest. */
  get current() {
    const ids = [bench.value.current || IN_BROWSER, ...this.entries.map(({ id }) => id)];
    return /** @type {Version} */ (ids.map((id) => this.#ready(id)).find(Boolean));
  }

  /** The one that the current one came from, if it is still there. */
  get parent() {
    const parent = this.#uploads.find(({ id }) => id === this.current.id)?.parent;
    return parent && this.entries.find(({ id }) => id === (parent.id ?? parent.name));
  }

  /** Those that it is to be playtested against, in the list's order. */
  get rivalIds() {
    const { id: own } = this.current;
    const chosen = bench.value.rivals ?? [this.parent?.id];
    return this.entries.map(({ id }) => id).filter((id) => id !== own && chosen.includes(id));
  }

  /** Those of them that have been fetched. */
  get rivals() {
    return this.rivalIds.flatMap((id) => this.#ready(id) ?? []);
  }

  /** @param {string} id */
  async choose(id) {
    this.#lastChosen = id;
    await this.load(id);
    if (id !== this.#lastChosen) return;
    workOn(id);
    await this.#loadRivals();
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
   * Make an uploaded file the current version, and the one before it its parent.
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
      parent: asParent(this.current),
      ...(asFlavour && { unplayed: "flavour" }),
    };
    const { id } = await this.#api.upload(UPLOADS, body, query);
    noteSomethingToLose();
    await this.refresh();
    await this.choose(id);
  }

  async keepBrowserCards() {
    await keepRuleset(this.#api, this.current.cards);
    await this.refresh();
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
    await this.choose(this.entries[0].id);
  }

  #loadRivals() {
    return Promise.all(this.rivalIds.map((id) => this.load(id)));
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
