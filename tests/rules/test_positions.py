import pytest
from marshmallow import RAISE

from tachiai_rules import schemas
from tachiai_shared.games.records import make_record
from tachiai_shared.games.registry import GAMES

END_TURN = {"type": "end_turn"}
PUZZLE = {
    "game": "face-to-face",
    "ruleset": "standard",
    "to_move": 0,
    "turn": {"played": 0, "helped": False},
    "players": [
        {"up": 38, "down": 20, "hand": [3, 9, 27, 28, 44, 58], "deck": [21, 5, 40]},
        {"up": 1, "down": 60, "hand": [2, 8, 19, 33, 41, 50], "deck": [7, 59, 12]},
    ],
    "result": None,
}
every_game = pytest.mark.parametrize("game", GAMES)


def play(card, pile):
    return {"type": "play", "card": card, "pile": pile}


@pytest.fixture
def post(rules_api):
    def post(game, verb, body, fits=None, status=200):
        answer = rules_api.post(f"/v1/games/{game}/{verb}", json=body)
        assert answer.status_code == status, answer.json
        if fits:
            fits().load(answer.json, unknown=RAISE)
        return answer.json

    return post


def finished(game):
    state, actions = GAMES[game].new("demo"), []
    while state.result is None:
        actions.append(state.legal_actions()[0])
        state.apply(actions[-1])
    return make_record(
        game, "standard", "demo", [{"name": "a"}, {"name": "b"}], actions, state.result
    )


@every_game
def test_a_whole_game_is_played_one_request_at_a_time(post, game):
    position = post(game, "new", {"seed": "demo"}, schemas.DealtPosition)
    while position["result"] is None:
        body = {"state": position["state"], "actions": position["legal_actions"][:1]}
        position = post(game, "apply", body, schemas.Position)
    assert position["result"] == finished(game)["result"]
    assert (position["to_move"], position["events"][-1]["type"]) == (None, "game_over")


@every_game
def test_a_game_with_no_seed_tells_the_one_that_it_drew(post, game):
    first, second = post(game, "new", None), post(game, "new", {})
    assert first["state"] != second["state"]
    assert post(game, "new", {"seed": first["seed"]}) == first


def test_the_published_deal_comes_out(post):
    hand = post("face-to-face", "new", {"seed": "demo"})["state"]["players"][0]["hand"]
    assert sorted(hand) == [3, 11, 30, 34, 40, 44]


def test_a_refused_action_is_named_with_what_would_have_worked(post):
    body = {"state": PUZZLE, "actions": [play(3, "own_down"), play(27, "own_up")]}
    refusal = post("face-to-face", "apply", body, status=422)
    assert [refusal[key] for key in ("code", "rule", "index")] == [
        "illegal_action",
        "wrong_direction",
        1,
    ]
    assert "higher than 38, or exactly 28" in refusal["detail"]


@pytest.mark.parametrize(
    ("verb", "body", "field"),
    [
        ("new", {"seed": ""}, "seed"),
        ("new", {"seed": "x" * 129}, "seed"),
        ("new", {"seed": 7}, "seed"),
        ("new", {"ruleset": "standart"}, "ruleset"),
        ("apply", {"state": PUZZLE}, "actions"),
        ("apply", {"state": [], "actions": []}, "state"),
        ("apply", {"state": PUZZLE | {"to_move": True}, "actions": []}, "state.to_move"),
        ("apply", {"state": PUZZLE | {"game": "sumo"}, "actions": []}, "state.game"),
        ("apply", {"state": PUZZLE, "actions": [play("3", "own_up")]}, "actions.0.card"),
        ("apply", {"state": PUZZLE, "actions": [END_TURN, None]}, "actions.1"),
        ("apply", {"state": PUZZLE, "actions": [{}] * 5001}, "actions"),
        ("view", {"state": PUZZLE, "seat": 2}, "seat"),
        ("sample", {"view": PUZZLE}, "view.seat"),
    ],
)
def test_bad_input_is_refused_by_its_path(post, verb, body, field):
    refusal = post("face-to-face", verb, body, status=422)
    assert (refusal["code"], list(refusal["errors"])) == ("invalid_request", [field])


def test_an_unknown_game_is_not_found_and_the_nearest_is_offered(post):
    assert '"sumo"' in post("summo", "new", {}, status=404)["detail"]


@every_game
def test_only_the_seat_to_move_has_legal_actions_and_only_a_seat_has_a_hand(post, game):
    position = post(game, "new", {"seed": "demo"})
    seats = range(GAMES[game].seats)
    for seat in (*seats, None):
        seen = post(game, "view", {"state": position["state"], "seat": seat}, schemas.SeatView)
        assert bool(seen["legal_actions"]) == (seat == position["to_move"])
        shown = [player["hand"] is not None for player in seen["view"]["players"]]
        assert shown == [seat == number for number in seats]
    refusal = post(game, "view", {"state": position["state"], "seat": len(seats)}, status=422)
    assert list(refusal["errors"]) == ["seat"]


@every_game
def test_a_sample_fits_the_view(post, game):
    view = GAMES[game].new("demo").view(1)
    sample = post(game, "sample", {"view": view}, schemas.DealtPosition)
    assert post(game, "view", {"state": sample["state"], "seat": 1})["view"] == view
    assert post(game, "sample", {"view": view, "seed": sample["seed"]}) == sample


class TestCheck:
    @pytest.fixture
    def check(self, post):
        def check(*actions, seat=0):
            body = {"view": GAMES["face-to-face"].load(PUZZLE).view(seat), "actions": actions}
            return post("face-to-face", "check", body, schemas.CheckedActions)

        return check

    def test_part_of_a_turn_gives_the_view_so_far(self, check):
        verdict = check(play(28, "own_up"))
        assert (verdict["legal"], verdict["complete"]) == (True, False)
        assert verdict["view"]["players"][0]["up"] == 28
        assert play(44, "own_up") in verdict["legal_actions"]

    def test_a_whole_turn_shows_nothing_of_the_draw(self, check):
        verdict = check(play(28, "own_up"), play(44, "own_up"), END_TURN)
        assert verdict == {"legal": True, "complete": True, "view": None, "legal_actions": []}

    def test_more_than_one_decision_is_refused_before_any_of_it_is_tried(self, check):
        verdict = check(play(2, "own_up"), END_TURN, play(8, "own_up"))
        assert (verdict["legal"], verdict["rule"], verdict["index"]) == (False, "one_decision", 2)

    @pytest.mark.parametrize("seat", [1, None])
    def test_another_seat_s_view_cannot_try_the_mover_s_cards(self, check, seat):
        assert check(play(28, "own_up"), seat=seat)["rule"] == "not_your_turn"
        assert check(seat=seat)["legal_actions"] == []


@every_game
class TestReplay:
    def test_a_true_record_is_verified(self, post, game):
        record = finished(game)
        replayed = post(game, "replay", record, schemas.ReplayedPosition)
        assert (replayed["verified"], replayed["result"]) == (True, record["result"])

    @pytest.mark.parametrize("until", [0, 3, 10**6])
    def test_until_stops_early_and_still_verifies_the_whole(self, post, game, until):
        record = finished(game)
        start = post(game, "new", {"seed": "demo"})
        there = post(game, "apply", {"state": start["state"], "actions": record["actions"][:until]})
        replayed = post(game, f"replay?until={until}", record)
        assert (replayed["state"], replayed["verified"]) == (there["state"], True)
        assert replayed["events"] == start["events"] + there["events"]

    def test_a_record_that_was_tampered_with_is_not_verified(self, post, game):
        record = finished(game)
        other_winner = record["result"] | {
            "winners": GAMES[game].opponents(record["result"]["winners"][0])
        }
        for change, fault in [
            ({"commitment": "0" * 64}, "commitment"),
            ({"result": other_winner}, "result"),
            ({"actions": record["actions"][:-1]}, "result"),
            ({"actions": record["actions"] + record["actions"][-1:]}, "game_over"),
            ({"result": GAMES[game].result_on_leaving(1, "resigned")}, "had ended"),
            ({"actions": [], "result": {"winners": [0, 1], "reason": "resigned"}}, "one side"),
            ({"result": None}, "had ended"),
        ]:
            replayed = post(game, "replay?until=1", record | change)
            assert not replayed["verified"]
            assert fault in replayed["fault"]

    @pytest.mark.parametrize("reason", ["resigned", "timeout", None])
    def test_a_match_that_was_cut_short_is_verified(self, post, game, reason):
        record = finished(game)
        result = reason and GAMES[game].result_on_leaving(0, reason)
        cut = record | {"actions": record["actions"][:2], "result": result}
        assert post(game, "replay", cut)["verified"]

    def test_a_later_format_is_refused_as_such(self, post, game):
        refusal = post(game, "replay", finished(game) | {"format": 2, "new": 1}, status=422)
        assert "reads format 1" in refusal["errors"]["format"][0]
