"""Records: all that is needed to play a match again and to check that its deal never changed."""

from dataclasses import dataclass
from typing import Final

from tachiai_shared.games.chance import commitment
from tachiai_shared.games.errors import IllegalAction, InvalidInput
from tachiai_shared.games.interface import MAX_ACTIONS, Game, Json, State
from tachiai_shared.games.reading import (
    read_choice,
    read_int,
    read_list,
    read_object,
    read_seed,
    read_text,
    shown,
)
from tachiai_shared.games.referee import Watch, read_actions

FORMAT: Final = 1
#: The length of a result's reason.
MAX_REASON: Final = 40

#: Reasons that come from outside the rules, so the game itself must not have ended.
INTERRUPTIONS: Final = ("resigned", "timeout", "forfeit", "aborted", "action_limit")


def make_record(
    game: str,
    ruleset: str | Json,
    seed: str,
    players: list[Json],
    actions: list[Json],
    result: Json | None,
) -> Json:
    return {
        "format": FORMAT,
        "game": game,
        "ruleset": ruleset,
        "seed": seed,
        "commitment": commitment(seed),
        "players": players,
        "actions": actions,
        "result": result,
    }


@dataclass(frozen=True)
class Replay:
    """A record played again. `fault` says why the whole record does not verify."""

    state: State
    events: list[Json]
    fault: str | None

    @property
    def verified(self) -> bool:
        return self.fault is None


def replay(game: Game, record: object, until: int | None = None, watch: Watch = len) -> Replay:
    """The position after `until` actions, or after the last legal one."""
    fields = _read_record(game, record)
    actions = read_actions(game, fields["actions"])
    state, events = game.start(fields["seed"], fields.get("ruleset"))
    stopped: State | None = None
    fault = None
    for index, action in enumerate(actions):
        if index == until:
            stopped = state.copy()
        try:
            happened = state.apply(action)
        except IllegalAction as refusal:
            fault = f"Action {index} is illegal ({refusal.rule}): {refusal.detail}"
            break
        if stopped is None:
            watch(happened)
            events += happened
    if fields["commitment"] != commitment(fields["seed"]):
        fault = "The commitment is not the SHA-256 of the seed."
    return Replay(stopped or state, events, fault or _result_fault(game, fields["result"], state))


def _read_record(game: Game, record: object) -> Json:
    if isinstance(record, dict) and (found := record.get("format", FORMAT)) != FORMAT:
        raise InvalidInput("format", f"This release reads format {FORMAT}, not {shown(found)}.")
    required = ("format", "game", "seed", "commitment", "actions", "result")
    fields = read_object(record, "", required, ("ruleset", "players", "id", "from", "fault"))
    read_int(fields["format"], "format", FORMAT, FORMAT)
    read_choice(fields["game"], "game", (game.id,))
    read_seed(fields["seed"])
    read_text(fields["commitment"], "commitment", 128)
    read_list(fields.get("players", []), "players", game.seats)
    if fields.get("from") is not None:
        moment = read_object(fields["from"], "from", ("match", "index"))
        read_text(moment["match"], "from.match", 100)
        read_int(moment["index"], "from.index", 0, MAX_ACTIONS)
    if fields["result"] is not None:
        result = read_object(fields["result"], "result", ("winners", "reason"))
        read_text(result["reason"], "result.reason", MAX_REASON)
        for index, seat in enumerate(read_list(result["winners"], "result.winners", game.seats)):
            read_int(seat, f"result.winners.{index}", 0, game.seats - 1)
    return fields


def _result_fault(game: Game, claimed: Json | None, state: State) -> str | None:
    actual, sides = state.result, [[], *map(game.opponents, range(game.seats))]
    if claimed and claimed != actual and claimed["winners"] not in sides:
        return "The record's winners are not one side of this game."
    if claimed is None or claimed["reason"] in INTERRUPTIONS:
        return None if actual is None else "The game had ended, but the record says otherwise."
    return None if claimed == actual else "The actions do not lead to the record's result."
