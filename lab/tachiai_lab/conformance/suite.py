"""Tries every promise on a game. As a program, it prints a digest for each seed."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from random import Random
from typing import Final, NamedTuple

import orjson

from tachiai.bots import Context
from tachiai_lab.conformance import hidden_cards, rules
from tachiai_lab.conformance.trials import Broken, Trial, blaming, play, views
from tachiai_lab.seats.house import house_bot
from tachiai_shared.games import Game
from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.words import LANGUAGES, words_for

Check = Callable[[Sequence[Trial]], None]

#: The house bots are given this clock, so that each decides quickly.
_SECONDS_LEFT: Final = 1.0
#: Two processes order a set of two texts alike half the time, so these miss one in 4,096 such sets.
_OTHER_PROCESSES: Final = 12


class Finding(NamedTuple):
    promise: str
    #: None if the promise held.
    broken: Broken | None


def check_game(game: Game, ruleset: str, seeds: Sequence[str]) -> Iterator[Finding]:
    """Yields a finding for each promise. It stops early where the later ones would only echo it."""
    trials: list[Trial] = []

    def play_all() -> None:
        for seed in seeds:
            with blaming(seed):
                trials.append(play(game, ruleset, seed))

    yield (played := _finding("Random play reaches a result", play_all))
    if played.broken:
        return
    yield (seeded := _finding("All chance follows from the seed", partial(_uses_seed, trials)))
    if not seeded.broken:
        yield from (_finding(promise, partial(check, trials)) for promise, check in _LATER.items())


def _finding(promise: str, check: Callable[[], None]) -> Finding:
    try:
        check()
    except Broken as broken:
        return Finding(promise, broken)
    return Finding(promise, None)


def _on_each(check: Callable[[Trial], None]) -> Check:
    def check_all(trials: Sequence[Trial]) -> None:
        for trial in trials:
            with blaming(trial.seed):
                check(trial)

    return check_all


def _uses_seed(trials: Sequence[Trial]) -> None:
    _on_each(rules.repeats)(trials)
    with blaming(trials[0].seed):
        hidden_cards.deals_vary(trials)


def _repeats_elsewhere(trials: Sequence[Trial]) -> None:
    """A set of texts has another order in each process, and a server has several processes."""
    few = trials[:5]
    arguments = [few[0].game.id, few[0].ruleset, *(trial.seed for trial in few)]
    for hash_seed in range(1, _OTHER_PROCESSES + 1):
        command = [sys.executable, "-P", "-m", __name__, *arguments]
        env = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
        if done.returncode:
            raise Broken(few[0].seed, done.stderr.strip().rpartition("\n")[2])
        for trial in few:
            if _digest(trial) not in done.stdout:
                raise Broken(trial.seed, "It plays otherwise there. Sort a set before you list it.")


def _digest(trial: Trial) -> str:
    seen = [(step.events, views(step.state, trial.game)) for step in trial.steps]
    return sha256(orjson.dumps(seen, option=orjson.OPT_SORT_KEYS)).hexdigest()


def _parts_work(trials: Sequence[Trial]) -> None:
    trial = trials[0]
    with blaming(trial.seed):
        for name in trial.game.parts:
            trial.game.part(name)
        for lang in LANGUAGES:
            words_for(trial.game.id, lang)
        for name in HOUSE_BOTS:
            state, context = trial.steps[0].state.copy(), Context(Random(0), _SECONDS_LEFT)
            choose = house_bot(name, trial.game.id)
            choice = choose(state.view(state.to_move), state.legal_actions(), context)
            for action in choice if isinstance(choice, list) else [choice]:
                state.apply(action)


_LATER: Final[dict[str, Check]] = {
    "Another process plays the same game": _repeats_elsewhere,
    "A state survives JSON": _on_each(rules.survives_json),
    "Exactly the listed actions are accepted": _on_each(rules.actions_agree),
    "A record verifies": _on_each(rules.verifies),
    "A sample fits its view": _on_each(hidden_cards.samples_fit),
    "Legal actions do not depend on hidden cards": _on_each(hidden_cards.actions_follow_the_view),
    "A spectator sees no hand, and nobody sees the seed": _on_each(
        hidden_cards.spectator_sees_no_hand
    ),
    "No event names a hidden card": hidden_cards.events_keep_secrets,
    "Its parts load, and each house bot moves": _parts_work,
}

if __name__ == "__main__":
    for each in sys.argv[3:]:
        print(_digest(play(GAMES[sys.argv[1]], sys.argv[2], each)))
