// Calls a player to the table: a sound, and a notification while the page is out of sight.

import { gameName } from "../boards/registry.js";
import { account } from "../core/account.js";
import { t } from "../core/language.js";
import { path } from "../core/request.js";
import { current, go } from "../core/router.js";
import { preferences } from "../core/saved.js";

/** In hertz, one after another. */
const TUNES = { found: [523, 659, 784], turn: [659] };
const NOTE_SECONDS = 0.13;
const LOUDNESS = 0.15;

/** @type {AudioContext | null} */
let audio = null;
/** @type {Notification | null} */
let shown = null;
/**
 * Each match that this tab knows of, with the last version that called the player.
 * @type {Map<string, number>}
 */
const called = new Map();
/** @type {string | null} */
let watchedAccount = null;

/** A browser lets a page make sound only once it has been touched. */
export function startAlerts() {
  addEventListener("click", wakeAudio);
  addEventListener("account-news", hearAccount);
  document.addEventListener("visibilitychange", () => document.hidden || shown?.close());
}

export function mayNotify() {
  return preferences.value.notify && globalThis.Notification?.permission === "granted";
}

/** @param {{ id: string, game: string }} match */
export function alertFound(match) {
  if (called.has(match.id)) return;
  called.set(match.id, 1);
  call("found", match);
}

/** @param {Match} match */
export function alertTurn(match) {
  if ((called.get(match.id) ?? 0) >= match.version) return;
  called.set(match.id, match.version);
  call("turn", match);
}

/** @param {keyof TUNES} tune */
export function sound(tune) {
  if (!preferences.value.sound || !audio) return;
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [tone, fade] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    fade.gain.setValueAtTime(LOUDNESS, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

export function wakeAudio() {
  if (!preferences.value.sound) return;
  audio ??= new AudioContext();
  // It is refused where there is no speaker.
  audio.resume().catch(() => {});
}

/** The match on the screen calls for itself, and what was there as the page opened is no news. */
function hearAccount() {
  const isFirst = watchedAccount !== account.name;
  watchedAccount = account.name;
  for (const match of account.me.matches) {
    // A bot's program plays its tournaments, while its owner may be signed in here.
    if (account.me.bot && match.tournament) continue;
    const isOnScreen = match.id === current.screen?.subject;
    if (isFirst || isOnScreen) called.set(match.id, called.get(match.id) ?? match.version);
    else if (!called.has(match.id)) alertFound(match);
    else if (match.to_move === match.seat) alertTurn(match);
  }
}

/**
 * @param {keyof TUNES} kind
 * @param {{ id: string, game: string }} match
 */
function call(kind, { id, game }) {
  sound(kind);
  if (!mayNotify() || (!document.hidden && document.hasFocus())) return;
  try {
    shown?.close();
    shown = new Notification(t(`alert.${kind}`), { body: gameName(game), tag: id });
  } catch {
    // Chrome on Android grants the permission, but takes notifications only from a service worker.
    return;
  }
  shown.onclick = () => {
    focus();
    if (!current.screen?.projector) go(path`#/matches/${id}`);
  };
}
