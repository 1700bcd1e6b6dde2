"""`tachiai check-game` passes sound games, and names each planted fault with a seed."""

import re

import pytest

from tachiai_shared.games.registry import GAMES
from tests.harness.forking import TACHIAI, run
from tests.harness.outside_games import ENTRY_POINTS, game_module, installed_beside
from tests.harness.parts import environment

SEED = "All chance follows from the seed"
ACTIONS = "Legal actions do not depend on hidden cards"
SPECTATOR = "A spectator sees no hand, and nobody sees the seed"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.fixture(scope="module")
def check_game(tmp_path_factory):
    ids = [game.id for game in game_module("faulty_games").GAMES]
    faulty = {id: f"faulty_games:{id.replace('-', '_')}" for id in ids}
    beside = installed_beside(tmp_path_factory.mktemp("games"), ENTRY_POINTS | faulty)

    def check(*arguments, **variables):
        return run([*TACHIAI, "check-game", *arguments], environment() | beside | variables, 300)

    return check


@pytest.mark.parametrize("game", ["kuhn-poker", slow("high-card"), *map(slow, GAMES)])
def test_a_sound_game_keeps_every_promise(check_game, game):
    done = check_game(game, "--games", "10")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert done.stdout.endswith("Every promise holds.\n")


@pytest.mark.parametrize(
    ("game", "promise", "detail"),
    [
        ("fixed-deal", SEED, "the deal is the same on all 40 seeds"),
        ("unseeded-deal", SEED, "a second game on the same seed differs"),
        ("forgets-seed", "A state survives JSON", "the loaded state differs"),
        ("no-bet-against-king", ACTIONS, "`legal_actions`"),
        ("open-to-spectators", SPECTATOR, "a spectator sees what is hidden from seat 1: `card`"),
        slow("not-json", "A state survives JSON", "not JSON serializable: set"),
        slow("telling-refusal", ACTIONS, "`refusals"),
        slow("shows-both-cards", "A sample fits its view", "`cards.1`"),
        slow("shows-seed", SPECTATOR, "`seed`"),
        slow("public-deal", "No event names a hidden card", "`card` of the event `dealt`"),
        slow("telling-text", "No event names a hidden card", "`text` of the event `dealt`"),
        slow("endless", "Random play reaches a result", "after 5000 actions"),
        slow("brittle", "Random play reaches a result", "KeyError"),
        slow("lost-part", "Its parts load, and each house bot moves", "no_such_module"),
    ],
)
def test_a_planted_fault_is_named_with_a_seed(check_game, game, promise, detail):
    done = check_game(game)
    assert (done.returncode, done.stderr) == (1, "")
    found = dict(re.findall(r'BROKEN +(.+)\n +Seed "check-\d+"\. (.+)', done.stdout))
    assert detail in found.get(promise, ""), done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["1", "4", "6"])
def test_a_listed_set_is_named_whatever_order_the_checking_process_gives_it(check_game, hash_seed):
    """These seeds order the game's two pairs of actions in three ways."""
    done = check_game("set-order", "--games", "10", PYTHONHASHSEED=hash_seed)
    assert (done.returncode, done.stderr) == (1, "")
    assert re.search(r"BROKEN +Another process plays the same game\n.+Sort a set", done.stdout)


def test_a_game_that_does_not_load_is_broken_and_an_unknown_one_is_bad_input(check_game):
    done = check_game("crowded")
    assert done.returncode == 1
    assert "It has 5 seats, and the server supports 2 to 4." in done.stdout
    done = check_game("kuhn-pocker")
    assert done.returncode == 2
    assert 'Did you mean "kuhn-poker"?' in done.stderr
