"""From a designer's sheet to what people's matches on it showed, on a real server and offline."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tachiai_bots import real_matches
from tachiai_bots.matchmaker import Matchmaker
from tachiai_shared.games.registry import GAMES
from tachiai_shared.sheets import export
from tests.harness.http_player import HttpPlayer
from tests.harness.parts import run_tachiai
from tests.harness.waiting import wait_until

pytestmark = pytest.mark.slow

SHORT = {"extends": "standard", "max_bouts": 2, "deal": [3]}


def play_out(match, *players):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda player: player.play(match), players))


def test_visitors_matches_reach_the_playtest_and_give_the_same_figures_offline(up, tmp_path):
    designer, first, second = (HttpPlayer(up.url) for _ in range(3))
    (sheet := tmp_path / "club.csv").write_bytes(export(GAMES["sumo"], SHORT, "csv"))
    upload = designer.send("POST", "/v1/uploads", files={"file": (sheet.name, sheet.read_bytes())})
    rules = {"game": "sumo", "ruleset": upload.json()["ruleset"]}
    visit = f"/v1/links/{designer.post('/v1/links', **rules)['id']}/play"

    def answer(player, match, **feedback):
        player.send("PUT", f"/v1/matches/{match}/feedback", feedback).raise_for_status()

    for fun in 2, 5:
        first.post(visit)
        play_out(match := second.post(visit)["match"], first, second)
        answer(first, match, fun=fun, comment=f"<b>Worth {fun}</b>")
    play_out(match := first.post(visit, bot="random")["match"], first)
    answer(first, match, fun=3)
    counts = {"people": 2, "against_bots": 1}.items()
    wait_until(lambda: designer.post("/v1/real-matches", **rules).items() >= counts, "the matches")

    asked = {"kind": "playtest", "game": "sumo", "rulesets": ["standard", rules["ruleset"]]}
    asked |= {"bots": ["greedy"], "games": 4, "seed": "club", "real_matches": True}
    path = f"/v1/simulations/{designer.post('/v1/simulations', **asked)['id']}"
    served = wait_until(lambda: designer.get(path, wait=5)["report"], "the report")
    people, against_bots = (it for it in served["results"] if it["bot"] is None)
    assert (people["ruleset"], people["matches"], against_bots["matches"]) == ("club", 2, 1)
    assert people["metrics"]["fun"]["value"] == 3.5
    lines = [line for it in designer.get(f"{path}/answers")["items"] for line in it["listed"]]
    assert sum("<b>Worth" in line for line in lines) == 2
    page = designer.send("GET", f"{path}/report.html").text
    assert ("Worth 5" in page, "<b>Worth" in page, first.name in page) == (True, False, False)
    assert first.send("GET", path).status_code == 404

    (folder := tmp_path / "records").mkdir()
    download = designer.send("POST", "/v1/real-matches/records", rules)
    (folder / "club.jsonl").write_bytes(download.content)
    options = ["--records", folder, "--bot", "greedy", "--games", 4, "--seed", "club", "--json"]
    done = run_tachiai("playtest", "standard", sheet, *options, "--jobs", 1)
    assert done.returncode == 0, done.stderr
    offline = json.loads(done.stdout)
    for part in "results", "verdicts", "pace":
        assert offline[part] == served[part], part


def test_a_night_gets_peoples_ranked_matches_and_not_their_challenges(up):
    host, guest = HttpPlayer(up.url), HttpPlayer(up.url)
    offer = host.post("/v1/challenges", game="face-to-face", opponent=guest.name)
    play_out(friendly := guest.post(f"/v1/challenges/{offer['id']}/accept")["match"], host, guest)
    play_out(ranked := host.queue("face-to-face", bot_after=0), host)

    def found():
        records = real_matches.for_night(Matchmaker(up.url), datetime.now(UTC))["face-to-face"]
        return [record["id"] for record in records]

    wait_until(lambda: ranked in found(), "the ranked match")
    assert friendly not in found()
