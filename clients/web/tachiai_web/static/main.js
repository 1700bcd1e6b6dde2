// Starts the page, and says which screen each address opens.

import { account } from "./core/account.js";
import { display } from "./core/display.js";
import { loadLanguage } from "./core/language.js";
import { reopen, startRouter } from "./core/router.js";
import { credentials } from "./core/saved.js";
import { dropSecondTap } from "./core/taps.js";
import { reviewScreen } from "./review/screen.js";
import { accountScreen } from "./screens/account.js";
import { balanceScreen } from "./screens/balance.js";
import { challengeScreen } from "./screens/challenge.js";
import { failureScreen } from "./screens/failure.js";
import { labScreen } from "./screens/lab.js";
import { leaderboardsScreen } from "./screens/leaderboards.js";
import { lobbyScreen } from "./screens/lobby.js";
import { matchScreen } from "./screens/match.js";
import { playerScreen } from "./screens/player.js";
import { playtestScreen } from "./screens/playtest.js";
import { queueScreen } from "./screens/queue.js";
import { replayScreen } from "./screens/replay.js";
import { tournamentsScreen } from "./screens/tournaments.js";
import { watchScreen } from "./screens/watch.js";
import { answerSummons } from "./tournaments/summons.js";
import { startAlerts } from "./ui/alerts.js";
import { frame } from "./ui/frame.js";
import { showFailure } from "./ui/notices.js";

const SCREENS = {
  "": lobbyScreen,
  account: accountScreen,
  balances: balanceScreen,
  challenges: challengeScreen,
  lab: labScreen,
  leaderboards: leaderboardsScreen,
  matches: matchScreen,
  players: playerScreen,
  playtests: playtestScreen,
  queue: queueScreen,
  replays: replayScreen,
  reviews: reviewScreen,
  tournaments: tournamentsScreen,
  watch: watchScreen,
};

async function start() {
  await loadLanguage();
  display(document.getElementById("page"), frame, showFailure);
  addEventListener("click", dropSecondTap, { capture: true });
  startAlerts();
  account.watch();
  addEventListener("account-news", () => answerSummons());
  setInterval(answerSummons, 1000); // For a screen that was still opening, or a tab that was hidden.
  startRouter(SCREENS, failureScreen);

  credentials.onChangeElsewhere(() => {
    account.watch();
    reopen();
  });
}

// base.css hides this notice in every browser that is recent enough.
if (getComputedStyle(document.getElementById("too-old")).display === "none") await start();
