from types import SimpleNamespace

import pytest

from tachiai_lab.playtest.measures import measure_of
from tachiai_lab.playtest.plan import playtest_plan
from tachiai_lab.playtest.self_play import SelfPlay
from tachiai_lab.seats.game_loop import play_game
from tachiai_lab.seats.players import HousePlayer, house_only
from tachiai_shared.games.registry import GAMES
from tests.lab.runs import cut, report_of

PROMISED = {
    "drawn_bout_rate",
    "withdrawn_bout_rate",
    "one_shot_rate",
    "bouts_per_game",
    "starter_win_rate",
    "comeback_rate",
    "lead_changes",
    "attacks_growth",
    "skill_gap",
    "decisions_per_game",
}


@pytest.fixture(scope="module")
def rows():
    rulesets = ["standard", "standard", "no-impetus", "overtime"]
    report = report_of(playtest_plan("sumo", rulesets, bots=["greedy"], games=30, seed="rows"))
    return {row["ruleset"]: row for row in report["results"]}


def test_every_promised_metric_lies_in_its_interval(rows):
    for row in rows.values():
        assert (row["bot"], row["games"]) == ("greedy", 30)
        assert set(row["metrics"]) >= PROMISED
        for metric in row["metrics"].values():
            assert metric["interval"][0] <= metric["value"] <= metric["interval"][1]


def test_the_same_rules_on_the_same_seeds_change_nothing(rows):
    assert all(metric["change"] is None for metric in rows["standard"]["metrics"].values())
    for metric in rows["standard (2)"]["metrics"].values():
        assert (metric["change"], metric["change_interval"]) == (0, [0, 0])


def test_what_follows_from_the_rules_shows_in_the_metrics(rows):
    assert rows["standard+no-impetus"]["metrics"]["one_shot_rate"]["value"] == 0
    assert rows["standard+overtime"]["metrics"]["drawn_bout_rate"]["change_interval"][1] < 0
    assert rows["standard"]["metrics"]["skill_gap"]["interval"][0] > 0.5


def test_the_cards_have_a_row_each_and_the_strongest_move_helps_its_holder(rows):
    cards = {card["name"]: card for card in rows["standard"]["cards"]}
    assert len(cards) == 22
    assert cards["oshi"]["copies"] == 6
    assert cards["tsuridashi"]["metrics"]["holder_win_rate"]["value"] > 0.5
    assert cards["strict-judge"]["metrics"]["holder_win_rate"]["value"] is None


@pytest.mark.parametrize("game", GAMES)
def test_the_report_does_not_depend_on_how_the_run_is_cut(game):
    plan = playtest_plan(game, ["standard"], bots=["random"], games=7, seed="cut")
    assert report_of(cut(plan, 1)) == report_of(cut(plan, 4))


@pytest.mark.parametrize(
    ("game", "ruleset", "bot"),
    [
        ("sumo", "tuned", "steady"),
        ("sumo", "standard", "random"),
        ("sumo-tag", None, "steady"),
        ("face-to-face", None, "random"),
    ],
)
def test_games_without_views_are_the_games_with_them(game, ruleset, bot):
    quick = SelfPlay(game, ruleset, bot, house_only, "same")
    pairs = GAMES[game].seats // 2
    alike, mixed = (
        [HousePlayer(name, game) for name in (bot, other) * pairs] for other in (bot, "random")
    )
    for number in range(0, 20, 2):
        seen = [], []
        outcome = quick.watched(number, lambda events, _, seen=seen: seen[0].extend(events))
        slow = play_game(
            GAMES[game], ruleset, alike, "same", number, 0,
            lambda events, _, seen=seen: seen[1].extend(events),
        )  # fmt: skip
        assert (seen[0], outcome.decisions) == (seen[1], slow.decisions)
        against = play_game(GAMES[game], ruleset, mixed, "same", number, 1)
        assert quick.skill(number) == (against.half_points(0), 2)


def bout(starter, hands, attacks, outcome, winner=None, reputation=None):
    """A bout's events up to its first decision, the state there, and the events that follow."""
    players = [{"hand": hand, "stratagems": []} for hand in hands]
    state = SimpleNamespace(result=None, view=lambda seat: {"players": players})
    events = []
    for card, answer in attacks:
        events += [{"type": "attacked", "card": card}]
        events += [{"type": "parried", "card": answer} if answer else {"type": "hit", "card": card}]
    if outcome == "withdrawn":
        events.append({"type": "stratagem_played", "seat": starter, "card": "withdraw"})
    if reputation:
        events.append({"type": "reputation_changed", "seat": winner, "total": reputation})
    events.append({"type": "bout_ended", "outcome": outcome, "winner": winner})
    return [{"type": "bout_started", "seat": starter}], state, events


def test_a_scripted_game_of_sumo_is_counted_as_its_metrics_are_defined():
    oshi, nage, henka = "red-oshi", "red-nage", "blue-henka"
    script = [
        bout(0, ([henka], [oshi]), [(henka, None)], "ring_out", 0, 4),
        *[bout(1, ([henka], [oshi]), [(oshi, nage)], "drawn")] * 3,
        bout(1, ([henka], ["blue-oshi"]), [], "withdrawn"),
        bout(1, ([henka], [oshi]), [(oshi, None), (oshi, None)], "ring_out", 1, 4),
        bout(0, ([oshi], [oshi]), [(oshi, nage), (nage, oshi), (nage, None)], "edge", 1, 10),
    ]
    measure = measure_of("sumo")(GAMES["sumo"].ruleset())
    for opening, state, rest in script:
        measure.watch(opening, state)
        measure.watch(rest, state)
    measure.watch([{"type": "game_over"}], state)
    assert measure.counts({"winners": [1], "reason": "reputation"}) == {
        "stakes_growth": (1250, 10_000),
        "late_doubt": (8125, 10_000),
        "drama": (3750, 10_000),
        "drawn_bout_rate": (3, 7),
        "repeated_draw_rate": (1, 1),
        "withdrawn_bout_rate": (1, 7),
        "one_shot_rate": (1, 7),
        "bouts_per_game": (7, 1),
        "attacks_per_bout": (9, 7),
        "attacks_growth": (2, 1),
        "starter_win_rate": (2, 3),
        "first_player_win_rate": (0, 1),
        "comeback_rate": (1, 1),
        "lead_changes": (1, 1),
        "bout_limit_rate": (0, 1),
    }
    assert measure.card_counts()[oshi] == {
        "plays_per_game": (7, 1),
        "parry_rate": (1, 7),
        "hit_rate": (2, 6),
        "holder_win_rate": (1, 3),
    }


@pytest.mark.parametrize("number", range(3))
def test_face_to_faces_counts_agree_with_the_games_actions(number):
    game = GAMES["face-to-face"]
    measure = measure_of(game.id)(game.ruleset())
    players = [HousePlayer("random", game.id) for _ in range(2)]
    outcome = play_game(game, None, players, "counts", number, 0, measure.watch)
    counts = measure.counts(outcome.result)
    turns = outcome.actions.count({"type": "end_turn"})
    helps = sum("opponent" in action.get("pile", "") for action in outcome.actions)
    assert counts["turns_per_game"] == (turns, 1) == (sum(outcome.decisions), 1)
    assert counts["helping_turn_rate"] == (helps, turns)
    # Whoever takes the last turn wins.
    assert counts["first_player_win_rate"] == (turns % 2, 1)
    assert counts["blocked_rate"] == (1, 1)
