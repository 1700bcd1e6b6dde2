"""Twin matches, which differ only in cards that one reader has not seen, played on real servers."""

from dataclasses import replace
from random import Random

import orjson
import pytest

from tachiai_matchmaker.model.deals import deal
from tachiai_matchmaker.model.ids import new_id
from tachiai_matchmaker.model.match import HOUSE_PLAYERS, Clock, Player, Seat
from tachiai_matchmaker.players import profiles
from tachiai_matchmaker.stores.redis import Quotas
from tachiai_matchmaker.stores.redis.scripts import key
from tests.harness.parts import Worker
from tests.harness.waiting import wait_until
from tests.shared.games.kits import KITS, random_game, twin_of

WEEK = Clock("custom", 604_800, 0)
TIMES = ("created_at", "clock", "seconds")


def seat_of(player):
    return Seat(Player(player.id, player.name, False), 1500)


def start(cluster, dealt, state):
    """Starts that same match anew, from this state."""
    cluster.context.matches.release(dealt.terms.id)
    assert cluster.context.matches.start(
        replace(dealt, state=orjson.dumps(state.to_json()), to_move=state.to_move), "", Quotas()
    )


def timeless(answer):
    if isinstance(answer, dict):
        return {name: timeless(value) for name, value in answer.items() if name not in TIMES}
    return list(map(timeless, answer)) if isinstance(answer, list) else answer


def one_state_of_each_phase(kit):
    """The first in which the mover has a choice, and its opponent holds hidden cards."""
    phases = {}
    for seed in "abc":
        for state, _ in random_game(kit.game, None, seed):
            phase = state.view(None).get(
                "phase", frozenset(a["type"] for a in state.legal_actions())
            )
            if phase not in phases and len(state.legal_actions()) > 1:
                twin, other = twin_of(kit, state, state.to_move, Random(0)), state.to_move ^ 1
                if kit.game.load(twin).view(other) != state.view(other):
                    phases[phase] = state
    assert len(phases) > 1
    return list(phases.values())


def all_that_is_shown(reader, players, id, probes):
    paths = (f"/v1/matches/{id}{tail}" for tail in ("", "/events", "/record"))
    answers = [
        reader.send("GET", path) for path in (*paths, f"/v1/matches?player={players[0].name}")
    ]
    for version, actions in probes:
        body = {"version": version, "actions": actions}
        answers.append(reader.send("POST", f"/v1/matches/{id}/actions", body))
    shown = [answer.json() for answer in answers]
    return timeless([*shown, reader.token and reader.get("/v1/me")["matches"]])


@pytest.mark.parametrize("kit", KITS.values(), ids=KITS)
def test_nothing_that_a_reader_gets_depends_on_cards_it_has_not_seen(cluster, kit):
    players, id, rng, compared = cluster.players(kit.game.seats), new_id("m"), Random(5), 0
    dealt = deal(id, kit.game.id, "standard", WEEK, [seat_of(player) for player in players])
    for state in one_state_of_each_phase(kit):
        for seat, reader in (*enumerate(players), (None, cluster.anyone)):
            twin = kit.game.load(twin_of(kit, state, seat, rng))
            assert twin.to_json() != state.to_json()
            wrong = [one for one in kit.every_action(None) if one not in state.legal_actions()]
            probes = [(version, [rng.choice(wrong)]) for version in (1, 1, 1, 7)]
            quiet = [
                action
                for action in state.legal_actions()
                if action in twin.legal_actions()
                and not any(
                    kit.shows_a_new_card(event, seat)
                    for one in (state, twin)
                    for event in one.copy().apply(action)
                )
            ]
            shown = []
            for one in (state, twin):
                start(cluster, dealt, one)
                shown.append(all_that_is_shown(reader, players, id, probes))
                if quiet:
                    players[state.to_move].act({"id": id, "version": 1}, quiet[-1])
                    shown[-1] += all_that_is_shown(reader, players, id, [])
            assert shown[0] == shown[1]
            compared += bool(quiet)
    assert compared


@pytest.fixture(scope="module")
def worker(module_cluster, tmp_path_factory):
    addresses = {
        "redis_url": module_cluster.store.url,
        "matchmaker_url": module_cluster.processes[0].url,
        "database_url": module_cluster.context.settings.database_url,
    }
    with Worker("live", tmp_path_factory.mktemp("worker"), **addresses) as worker:
        yield worker


@pytest.mark.parametrize("kit", KITS.values(), ids=KITS)
@pytest.mark.slow
def test_the_search_bot_acts_alike_in_two_states_with_one_view(cluster, worker, kit):
    (player,), context, rng = cluster.players(1), cluster.context, Random(6)
    for state in one_state_of_each_phase(kit):
        id, seat, chosen = new_id("m"), state.to_move, []
        seats = profiles.seats_for(
            cluster.context, [HOUSE_PLAYERS["master"]] * kit.game.seats, kit.game.id
        )
        seats[seat ^ 1] = seat_of(player)
        dealt = deal(id, kit.game.id, "standard", WEEK, seats)
        for one in (state, kit.game.load(twin_of(kit, state, seat, rng))):
            start(cluster, dealt, one)
            cluster.redis.zadd(key("bot-turns"), {id: 0})
            chosen.append(wait_until(lambda id=id: context.matches.transcript(id).log)[0])
        context.matches.release(id)
        assert chosen[0] == chosen[1]
        samples = {
            orjson.dumps(kit.game.sample(state.view(seat), s).view(seat ^ 1)) for s in "abcde"
        }
        assert len(samples) > 1
    for process in (worker, *cluster.processes):
        assert "seat1." not in process.log()
        assert player.token not in process.log()
