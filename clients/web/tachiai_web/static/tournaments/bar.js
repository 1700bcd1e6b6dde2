// The bar that stays at the top of every screen while the player is in a tournament.

import { account } from "../core/account.js";
import { redraw, run } from "../core/display.js";
import { h } from "../core/dom.js";
import { stopwatch, t } from "../core/language.js";
import { path, secondsSince } from "../core/request.js";
import { current } from "../core/router.js";
import { everyWhileShown } from "../core/time.js";
import { sound } from "../frame/alerts.js";
import { button } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { canSitOut } from "./entry.js";
import { barApi, ended, ownEntries, secondsTo, stateOf } from "./own-entries.js";
import { playElsewhere } from "./projector.js";
import { ordinal } from "./wording.js";

const RING_AGAIN_SECONDS = 10;
/** For this long after a countdown ends, the page asks each second for what follows. */
const EAGER_SECONDS = 5;

/** The call that was last made, and the seconds that it had left. */
let rung = { match: /** @type {string | null} */ (null), seconds: 0 };

export function tournamentBar() {
  const [first, ...others] = ownEntries();
  const showAll = () =>
    void showDialog(t("bar.all"), () => ownEntries().map((own) => h(".bar.listed", line(own))));
  return [
    first &&
      h(
        "aside.bar",
        { "aria-label": t("bar.all"), "data-state": stateOf(first) },
        line(first),
        others.length > 0 &&
          button(`+${others.length}`, showAll, {
            kind: stateOf(first) === "ready" ? "quiet.minor" : "quiet",
            "aria-label": t("bar.others", { count: others.length }),
          }),
      ),
    // It is always there, and has no running figures, so that a screen reader tells each change once.
    h(
      "p.unseen.bar-news",
      { "aria-live": first && stateOf(first) === "ready" ? "assertive" : "polite", created: start },
      first && `${first.name}: ${wording(first)}`,
    ),
  ];
}

function start() {
  addEventListener("account-news", insist);
  everyWhileShown(1, barApi.signal, () => {
    const all = ownEntries();
    if (all.some((own) => own.next_at || own.show_up_by)) redraw();
    if (all.some(hasJustRunOut)) run(() => account.refresh());
    insist();
  });
}

/** @param {OwnEntry} own */
function hasJustRunOut(own) {
  const time = own.show_up_by ?? own.next_at;
  return time && secondsTo(own) === 0 && secondsSince(time) < EAGER_SECONDS;
}

/** The alerts sound a call once. This repeats it until it is answered. */
function insist() {
  const [own] = ownEntries();
  if (!own || stateOf(own) !== "ready") return;
  const seconds = secondsTo(own);
  const isNew = rung.match !== own.match;
  if (!isNew && rung.seconds - seconds < RING_AGAIN_SECONDS) return;
  rung = { match: own.match, seconds };
  if (!isNew) return sound("found");
  // The bar can be neither pressed nor heard behind a dialog. The projector's is the answer.
  if (current.screen?.projector) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {OwnEntry} own */
function line(own) {
  const { id, name, rank, round } = own;
  const title = [h("bdi.name", name), rank !== null && round > 0 && h("span.place", ordinal(rank))];
  const hasClock = ["ready", "start", "break"].includes(stateOf(own));
  return [
    h(
      ".words",
      // A stray click must not take the standings off the big screen.
      current.screen?.projector
        ? h("span.event", title)
        : h("a.event", { href: path`#/tournaments/${id}` }, title),
      h(
        "p.state",
        h("span", wording(own)),
        hasClock && [" ", h("b", { role: "timer" }, stopwatch(secondsTo(own)))],
      ),
    ),
    actions(own),
  ];
}

/** @param {OwnEntry} own */
function wording(own) {
  const { system, round, rounds } = own;
  const state = stateOf(own);
  const isSwiss = system === "swiss";
  if (state === "running" && isSwiss && ["bye", "unpaired"].includes(own.pairing ?? "")) {
    return t(`bar.${own.pairing}`, { round });
  }
  if (state === "here" || state === "running") {
    if (own.paused) return t("bar.paused");
    return isSwiss ? t("tournament.round_of", { round, rounds }) : t("tournament.status.running");
  }
  if (state === "break" && isSwiss) return t("bar.round", { round: round + 1 });
  if (state === "open" || !["open", "running"].includes(own.status)) {
    return t(`tournament.status.${own.status}`);
  }
  return t(`bar.${state}`);
}

/** Those marked `minor` are left out where the bar is one line. @param {OwnEntry} own */
function actions(own) {
  const url = path`/v1/tournaments/${own.id}`;
  /** @type {(label: string, verb: string, look: string, body?: object) => Drawn} */
  const sender = (label, verb, look, body) =>
    button(label, () => barApi.post(`${url}/${verb}`, body).then(() => account.refresh()), {
      kind: look,
      key: label,
    });
  const state = stateOf(own);
  const kind = state === "ready" ? "primary" : "plain";
  if (current.screen?.projector && own.entry === "joined" && !ended.has(own.id)) {
    return button(t("bar.elsewhere"), () => playElsewhere(own), { kind });
  }
  if (state === "ready" || state === "playing") {
    const label = t(state === "ready" ? "bar.play" : "inbox.resume");
    return h(`a.button.${kind}`, { href: path`#/matches/${own.match}` }, label);
  }
  if (state === "absent") return sender(t("tournament.return"), "join", "primary");
  if (state === "invited") {
    return [
      sender(t("tournament.join"), "join", "primary"),
      sender(t("challenge.decline"), "leave", "quiet.minor"),
    ];
  }
  if (ended.has(own.id)) return button(t("close"), () => ended.delete(own.id), { kind: "quiet" });
  if (own.sits_out) return sender(t("tournament.sit_in"), "join", "plain");
  const mayRest = state !== "here" && canSitOut(own);
  return mayRest && sender(t("tournament.sit_out"), "leave", "quiet.minor", { rounds: 1 });
}
