// Starts the page, and says which screen each address opens.

import { account } from "./core/account.js";
import { display } from "./core/display.js";
import { loadLanguage } from "./core/language.js";
import { reopen, startRouter } from "./core/router.js";
import { credentials } from "./core/saved.js";
import { GAMES } from "./games/registry.js";
import { accountScreen } from "./screens/account.js";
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
import { watchScreen } from "./screens/watch.js";
import { frame } from "./ui/frame.js";
import { showFailure } from "./ui/notices.js";

const SCREENS = {
  "": lobbyScreen,
  account: accountScreen,
  challenges: challengeScreen,
  lab: labScreen,
  leaderboards: leaderboardsScreen,
  matches: matchScreen,
  players: playerScreen,
  playtests: playtestScreen,
  queue: queueScreen,
  replays: replayScreen,
  watch: watchScreen,
};

await loadLanguage(GAMES.map((game) => game.id));
display(document.getElementById("page"), frame, showFailure);
account.watch();
startRouter(SCREENS, failureScreen);

credentials.onChangeElsewhere(() => {
  account.watch();
  reopen();
});
