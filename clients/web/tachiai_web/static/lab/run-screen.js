// The screen of a playtest or a balance search: its progress, then its findings and its rulesets.

import { nameField } from "../account/name-field.js";
import { reminder } from "../account/reminder.js";
import { rulesetTitle } from "../boards/names.js";
import { gameName, gameOf } from "../boards/registry.js";
import { run } from "../core/display.js";
import { h } from "../core/dom.js";
import { language, number, t, tOr } from "../core/language.js";
import { Problem, path } from "../core/request.js";
import { go } from "../core/router.js";
import { everyWhileShown } from "../core/time.js";
import { inbox } from "../frame/inbox.js";
import { button, copyField } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { bench } from "./bench.js";
import { tryOut } from "./try-out.js";

/** The cookie lasts an hour. */
const COOKIE_RENEWAL_SECONDS = 1200;

/**
 * @typedef {object} Parts What differs between the kinds, once a run has finished.
 * @property {(game: Game, run: Run) => Drawn} verdict It opens the screen, and names the version.
 * @property {(game: Game, run: Run) => Drawn} findings
 * @property {(run: Run) => Contender[]} rulesets Those that can be played.
 * @property {(run: Run) => string | null | undefined} underTest The name of the one offered first.
 */

/**
 * A kind's own words, where it has them, or else the playtest's.
 *
 * @param {string} kind
 * @param {string} key
 */
export function runWords(kind, key, values = {}) {
  return tOr(null, `${kind}.run.${key}`, values) ?? t(`playtest.${key}`, values);
}

/**
 * @param {Api} api
 * @param {string} id
 * @param {string} kind
 * @param {Parts} parts
 */
export async function runScreen(api, id, kind, { verdict, findings, rulesets, underTest }) {
  const url = path`/v1/simulations/${id}`;
  let [shown, { items: bots }] = await Promise.all([api.get(url, {}), api.get("/v1/bots", {})]);
  if (shown.kind !== kind) throw new Problem(404, { code: "not_found" });
  const game = gameOf(shown.game);
  const play = tryOut(api, bots);
  const say = (/** @type {string} */ key, values = {}) => runWords(kind, key, values);
  const isUnderWay = () => ["queued", "running"].includes(shown.status);

  // Every way back to the lab, the one in the report's own page too, then leads to this game.
  bench.update({ game: game.id });

  if (shown.mine) {
    // The report's page opens by a plain link, which carries no token.
    const admit = () => api.post(`${url}/cookie`, undefined, {});
    await admit();
    everyWhileShown(COOKIE_RENEWAL_SECONDS, api.signal, () => run(admit));
  }

  run(async () => {
    // The title says when it has finished, which no event on the socket does.
    for await (shown of api.follow(url, { hidden: () => "ask" })) if (!isUnderWay()) break;
  });

  function progress() {
    const { done, total } = shown.progress;
    const counts = { done: number(done, {}), total: number(total, {}) };
    return h(
      "section.panel",
      h("progress", { max: total, value: done, "aria-labelledby": "progress" }),
      h("p", { id: "progress" }, say("progress", counts)),
      h("p.note", say("leave")),
      shown.mine && button(say("cancel"), async () => (shown = await api.once("DELETE", url, {}))),
    );
  }

  async function forget() {
    if (!(await confirmed(say("delete.question"), say("delete.about"), say("delete")))) return;
    await api.once("DELETE", url, { query: { forget: true } });
    go("#/lab", { replace: true });
  }

  /** @param {boolean} shared */
  async function share(shared) {
    const agreed = () => confirmed(say("share.question"), t("run.share.about"), t("run.share"));
    if (shared && !(await agreed())) return;
    await api.once("PATCH", url, { body: { shared } });
    shown = { ...shown, shared };
  }

  function ownership() {
    const { shared } = shown;
    return h(
      "section.panel.sharing",
      h("p", t(shared ? "run.shared.about" : "run.private.about")),
      shared && copyField("shared-run", t("challenge.link"), location.href),
      h(
        ".row",
        button(t(shared ? "run.unshare" : "run.share"), () => share(!shared)),
        !isUnderWay() && button(say("delete"), forget),
      ),
    );
  }

  function subject() {
    const [first, ...others] = /** @type {string[]} */ (shown.ruleset_names);
    const about = shown.under_test ?? first;
    const [name, baseline] = [about, first].map((each) => rulesetTitle(game, each));
    const key = about !== first ? "subject.compared" : others.length ? "subject.first" : "subject";
    return h("p.subject", h("b", say(key, { name, baseline, count: others.length })));
  }

  function report() {
    const page = `${url}/report.html?lang=${language}`;
    const download = `${kind}-${shown.created_at.slice(0, 10)}.html`;
    return [
      h(
        "section.panel",
        findings(game, shown),
        h(
          ".row",
          h("a.button.primary", { href: page }, say("read")),
          h("a.button", { href: `${page}&download=true`, download }, icon("download"), say("save")),
        ),
      ),
      h(
        "section.panel",
        h("h2", t("lab.play")),
        nameField(),
        play(game, rulesets(shown), underTest(shown) ?? ""),
      ),
    ];
  }

  const title = () => say(shown.status);
  return {
    title,
    // Above the verdict, the inbox and the reminder would push it off a phone's screen.
    placesInbox: true,
    view: () => [
      h(
        ".run-heading",
        h("h1", { "aria-live": "polite" }, title()),
        shown.mine && h("span.tag", t(shown.shared ? "run.shared" : "run.private")),
        h("p.note", gameName(game.id), " · ", h("a", { href: "#/lab" }, say("back"))),
      ),
      h(
        ".stack.run",
        (shown.status === "finished" && verdict(game, shown)) || subject(),
        isUnderWay() && progress(),
        shown.error && h("p.callout", { lang: "en" }, shown.error),
        inbox(),
        reminder(),
        shown.status === "finished" && report(),
        shown.mine && ownership(),
      ),
    ],
  };
}
