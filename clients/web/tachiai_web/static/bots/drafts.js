// The code that is being written, which stays in this browser until the server has accepted it.

import { GAMES } from "../boards/registry.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { botDrafts } from "../core/saved.js";
import { confirmed } from "../ui/dialog.js";
import { LANGUAGES, mainFile } from "./examples.js";

/** The draft of one bot's next version, or with no name that of a new bot. */
export class Drafting {
  #key;

  constructor(name = "") {
    this.name = name;
    // With the prefix, no bot's name is a property that every object has.
    this.#key = `bot:${name}`;
  }

  get exists() {
    return this.#key in botDrafts.value.drafts;
  }

  /** @returns {Draft} */
  get value() {
    const games = GAMES.map(({ id }) => id);
    const fresh = { name: this.name, language: "python", files: null, games, sent: null };
    return botDrafts.value.drafts[this.#key] ?? { ...fresh, ...welcomeOf([]), isEdited: false };
  }

  /** @returns {SourceFiles} */
  get files() {
    const { files, language } = this.value;
    return files ?? { [mainFile(language)]: LANGUAGES[language].example() };
  }

  /** Returns the body of `POST /v1/programs`. */
  get request() {
    const { name, language, games, welcome, guests } = this.value;
    const named = welcome === "anyone" ? [] : guests.split(/[\s,;]+/);
    return {
      name: name.trim(),
      language,
      source: this.files,
      games: GAMES.map(({ id }) => id).filter((id) => games.includes(id)),
      accept: [welcome, ...named].filter(Boolean),
    };
  }

  /** @param {Partial<Draft>} changes */
  update(changes) {
    const drafts = { ...botDrafts.value.drafts, [this.#key]: { ...this.value, ...changes } };
    botDrafts.update({ drafts });
  }

  discard() {
    const others = Object.entries(botDrafts.value.drafts).filter(([key]) => key !== this.#key);
    botDrafts.update({ drafts: Object.fromEntries(others) });
  }

  /** Asks first if that would lose code which is nowhere else. */
  async mayBeReplaced() {
    if (!this.value.isEdited) return true;
    return confirmed(t("bots.replace.question"), t("bots.replace.about"), t("bots.replace"));
  }

  /**
   * Takes a version's source. Who may challenge the bot is as its `latest` version says.
   * @param {Api} api
   * @param {Program} program
   * @param {Program} latest
   */
  async load(api, { id, status }, latest) {
    const { language, files, games } = await api.get(path`/v1/programs/${id}/source`);
    const sent = status === "rejected" ? id : null;
    this.update({ language, files, games, sent, isEdited: false, ...welcomeOf(latest.accept) });
  }
}

/**
 * @param {string[]} accept
 * @returns {Pick<Draft, "welcome" | "guests">}
 */
function welcomeOf(accept) {
  const groups = /** @type {const} */ (["anyone", "bots"]);
  const guests = accept.filter((who) => !groups.some((group) => group === who));
  return { welcome: groups.find((it) => accept.includes(it)) ?? "", guests: guests.join(", ") };
}
