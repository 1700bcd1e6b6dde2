// Starts the page, and says which screen each address opens.

import { loadBoards } from "./boards/registry.js";
import { account } from "./core/account.js";
import { display } from "./core/display.js";
import { loadLanguage } from "./core/language.js";
import { listenForLongPresses } from "./core/long-press.js";
import { current, reopen, startRouter } from "./core/router.js";
import { credentials } from "./core/saved.js";
import { dropSecondTap } from "./core/taps.js";
import { accountScreen } from "./account/screen.js";
import { startReminder } from "./account/reminder.js";
import { signInLinkScreen } from "./account/link-screen.js";
import { balanceScreen } from "./lab/balance-screen.js";
import { challengeScreen } from "./challenges/screen.js";
import { appConsentScreen } from "./consent/app.js";
import { deviceConsentScreen } from "./consent/device.js";
import { failureScreen } from "./frame/failure.js";
import { labScreen } from "./lab/screen.js";
import { leaderboardsScreen } from "./players/leaderboards.js";
import { lobbyScreen } from "./lobby/screen.js";
import { matchScreen } from "./match/screen.js";
import { playerScreen } from "./players/screen.js";
import { playtestScreen } from "./lab/playtest-screen.js";
import { queueScreen } from "./lobby/queue.js";
import { tournamentsScreen } from "./tournaments/screen.js";
import { watchScreen } from "./match/watch.js";
import { answerSummons } from "./tournaments/summons.js";
import { startAlerts } from "./frame/alerts.js";
import { frame } from "./frame/frame.js";
import { showFailure } from "./frame/notices.js";

const reviewScreen = async (...given) => (await import("./review/screen.js")).reviewScreen(...given);

const SCREENS = {
  "": lobbyScreen,
  account: accountScreen,
  authorize: appConsentScreen,
  balances: balanceScreen,
  bots: async (api, name) => (await import("./bots/screen.js")).botsScreen(api, name),
  challenges: challengeScreen,
  device: deviceConsentScreen,
  lab: labScreen,
  leaderboards: leaderboardsScreen,
  lessons: async (api, game) => (await import("./lessons/screen.js")).lessonScreen(api, game),
  links: async (...given) => (await import("./links/screen.js")).linkScreen(...given),
  matches: matchScreen,
  players: playerScreen,
  playtests: playtestScreen,
  queue: queueScreen,
  replays: reviewScreen,
  reviews: reviewScreen,
  "sign-in": signInLinkScreen,
  tournaments: tournamentsScreen,
  watch: watchScreen,
};

/** OAuth's addresses cannot have a fragment, so the server gives this page at two more paths. */
function leaveOAuthPath() {
  const hash = {
    "/oauth/authorize": `#/authorize/${encodeURIComponent(location.search.slice(1))}`,
    "/device": "#/device",
  }[location.pathname];
  if (hash) history.replaceState(null, "", `/${hash}`);
}

async function start() {
  leaveOAuthPath();
  const recovery = account.recover().catch((error) => error);
  await Promise.all([loadLanguage(), loadBoards()]);
  display(document.getElementById("page"), frame, showFailure);
  listenForLongPresses();
  addEventListener("click", dropSecondTap, { capture: true });
  startAlerts();
  startReminder();
  // Through an outage the frame says that it is reconnecting, and nobody is taken for a newcomer.
  const refusal = await recovery;
  account.watch();
  addEventListener("account-news", () => answerSummons());
  setInterval(answerSummons, 1000); // For a screen that was still opening, or a tab that was hidden.
  startRouter(SCREENS, failureScreen);
  if (refusal?.banned) showFailure(refusal);

  credentials.onChangeElsewhere(() => {
    const isSomebodyElse = account.name !== account.watched;
    account.watch();
    if (isSomebodyElse || current.section === "account") reopen();
  });
}

// base.css hides this notice in every browser that is recent enough.
if (getComputedStyle(document.getElementById("too-old")).display === "none") await start();
