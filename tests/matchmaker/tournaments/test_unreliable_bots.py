"""Games that a bot lets go, games that get no result, and what each form of a run says of them."""

import csv
import io

import pytest

from tachiai_matchmaker.model.director import ATTEMPTS
from tachiai_matchmaker.stores.sql import tournaments
from tachiai_shared.command_error import CommandError
from tachiai_shared.storage.sql import writing
from tachiai_terminal.tournaments import text, verdict
from tests.matchmaker.tournaments.on_paper import column


@pytest.fixture
def bot(anyone):
    return anyone.sign_up("mybot", bot=True)


@pytest.fixture
def rival(anyone):
    return anyone.sign_up("rival", bot=True)


class Series:
    """A repeating gauntlet of ten games between `mybot` and `rival`, played one at a time."""

    def __init__(self, hall, bot, rival):
        self.hall, self.bot, self.rival = hall, bot, rival
        terms = {"entrants": ["mybot", "rival"], "games": 10, "repeat": "daily"}
        self.next = hall.create("gauntlet", by=bot, **terms)["id"]

    def run(self, *endings):
        """Ends the matches in these ways, and lets `mybot` win the rest. Returns the run."""
        id, endings = self.next, list(endings)
        self.path = f"/v1/tournaments/{id}"
        for player in (self.bot, self.rival):
            player.post(f"{self.path}/join", {"concurrency": 1})
        self.bot.post(f"{self.path}/start")
        while live := self.hall.live(id):
            self._end(*live, endings.pop(0) if endings else "wins")
        run = self.hall.read(id)
        self.next = run["next"]
        return run

    def _end(self, id, ending):
        if ending == "wins":
            self.rival.resign(id)
        elif ending == "loses":
            self.bot.resign(id)
        elif ending == "is aborted":
            self.hall.context.matches.abort(id)
        elif ending == "leaves unseen":
            self.bot.post(f"{self.path}/leave")
        elif ending == "leaves":
            self.bot.match(id)
            self.bot.post(f"{self.path}/leave")
        else:
            if ending == "stalls":
                self.bot.act(self._turn(id))
            self._turn(id)
            self.hall.server.pass_time(1000)

    def _turn(self, id):
        while not (match := self.bot.match(id))["legal_actions"]:
            self.rival.act(self.rival.match(id))
        return match

    def file(self, name):
        return self.bot.http.get(f"{self.path}/{name}").content.decode("utf-8-sig")


@pytest.fixture
def series(hall, bot, rival):
    return Series(hall, bot, rival)


def own(run, *fields):
    return tuple(column(run, field)["mybot"] for field in fields)


@pytest.mark.parametrize("ending", ["stalls", "never moves", "leaves"])
def test_a_game_that_a_bot_lets_go_after_seeing_its_hand_costs_it_what_a_loss_does(series, ending):
    lost = series.run(*["wins"] * 9, "loses")
    let_go = series.run(*["wins"] * 9, ending)
    fields = ("elo", "elo_interval", "points", "games", "rated_games", "forfeits", "unreliable")
    assert own(let_go, *fields) == own(lost, *fields)
    assert own(let_go, "timeouts", "abandoned") == ((0, 1) if ending == "leaves" else (1, 0))
    assert "<small>9–1</small>" in series.file("report.html")
    assert verdict.verdict(let_go, None) == 0


def test_leaving_before_it_has_seen_its_hand_is_a_forfeit(series):
    run = series.run(*["wins"] * 9, "leaves unseen")
    assert own(run, "forfeits", "abandoned", "rated_games") == (1, 0, 9)


def test_a_bot_that_lets_over_a_tenth_go_is_unreliable_and_neither_rated_nor_flagged(series):
    series.run()
    run = series.run(*["stalls"] * 9, "leaves")
    assert (column(run, "elo"), run["regressions"]) == ({"mybot": None, "rival": None}, [])
    assert column(run, "unreliable") == {"mybot": True, "rival": False}
    for only in (None, "mybot", "rival"):
        with pytest.raises(CommandError, match="unreliable") as refusal:
            verdict.verdict(run, only)
        assert refusal.value.status == 3
    for said in (series.file("report.html"), "\n".join(text.whole(run, ""))):
        assert ("mybot is unreliable" in said, "weaker" in said) == (True, False)
    assert "mybot è inaffidabile" in series.file("report.html?lang=it")
    rows = csv.DictReader(io.StringIO(series.file("standings.csv")))
    assert [(row["unreliable"], row["elo"]) for row in rows] == [("0", ""), ("1", "")]
    # The rival's easy night is no baseline, so its usual score is no decline.
    assert series.run()["regressions"] == []
    assert own(series.run("stalls", "stalls"), "unreliable", "elo") == (True, None)


def test_unscored_games_are_reported_and_over_a_tenth_of_them_leave_no_verdict(series):
    run = series.run(*["is aborted"] * ATTEMPTS)
    assert (run["progress"]["unscored"], verdict.verdict(run, None)) == (1, 0)
    run = series.run(*["is aborted"] * 2 * ATTEMPTS, *["loses"] * 8)
    assert (run["progress"], run["regressions"]) == ({"done": 10, "total": 10, "unscored": 2}, [])
    assert (*own(run, "unscored"), run["pairings"][0]["unscored"]) == (2, 2)
    with pytest.raises(CommandError, match="never scored"):
        verdict.verdict(run, None)
    for said in (series.file("report.html"), "\n".join(text.whole(run, ""))):
        assert ("never scored: 2 of 10" in said, "weaker" in said) == (True, False)
    assert "never scored" in text.progress(run)
    rows = csv.DictReader(io.StringIO(series.file("standings.csv")))
    assert [row["unscored"] for row in rows] == ["2", "2"]


@pytest.mark.parametrize("is_alike", [True, False])
def test_runs_are_compared_only_if_they_were_scored_alike(hall, series, is_alike):
    first = series.run()
    with writing(hall.context.engine) as db, tournaments.editing(db, first["id"]) as stored:
        stored.scoring -= not is_alike
    run = series.run(*["loses"] * 10)
    report = series.file("report.html")
    assert bool(run["regressions"]) == is_alike
    assert (run["history"][0]["scoring"] == run["scoring"]) == is_alike
    assert report.count("<g><title>") == (4 if is_alike else 2)
    for said in (report, "\n".join(text.whole(run, ""))):
        assert ("older rules" not in said, "weaker" in said) == (is_alike, is_alike)
