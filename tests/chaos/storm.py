"""A chaos run: clients play while the server's parts are killed, one after another."""

import math
import time
from collections import Counter
from random import Random

from tests.chaos.cluster import Cluster
from tests.chaos.evidence import gather
from tests.chaos.players import Ledger, Player
from tests.harness.waiting import PATIENCE


def run_storm(folder, *, matches, clients, kills, seed, say=print):
    """Play at least that many matches, and kill each part at least that often.

    Returns the evidence, and how often each part was killed. The seed fixes the order of the
    kills and the clients' choices; the deals and the timing are the server's and the machine's.
    """
    ledger, killed, rng = Ledger(), Counter(), Random(seed)
    with Cluster(folder) as cluster:
        cluster.start()
        players = [Player(cluster.url, ledger, f"player-{n}", seed) for n in range(clients)]
        for player in players:
            player.thread.start()
        try:
            rounds = 0
            while (len(ledger.ended) < matches or rounds < kills) and not ledger.errors:
                for part in rng.sample(list(cluster.blows), len(cluster.blows)):
                    _let_them_play(ledger, rng.randint(2, 10) * clients)
                    cluster.strike(part, rng)
                    killed[part] += 1
                rounds += 1
                say(f"{len(ledger.ended)} matches played, {killed.total()} kills")
        finally:
            ledger.closing.set()
        _let_them_play(
            ledger, math.inf, until=lambda: not any(p.thread.is_alive() for p in players)
        )
        return gather(cluster, ledger), killed


def _let_them_play(ledger, requests, until=lambda: False):
    """Kills are paced by play, not by the clock, so that a slow machine still gets somewhere."""
    goal, seen, since = ledger.answered + requests, ledger.answered, time.monotonic()
    while ledger.answered < goal and not ledger.errors and not until():
        time.sleep(0.05)
        if ledger.answered != seen:
            seen, since = ledger.answered, time.monotonic()
        elif time.monotonic() - since > PATIENCE:
            ledger.errors.append(f"No action was acknowledged for {PATIENCE} s.")
