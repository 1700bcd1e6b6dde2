"""Slows guesses at passwords and device codes.

A guess is counted before it is tried, so that many at once gain nothing, and is taken back if it
was right. No tally that strangers elsewhere can fill refuses an address's first guess.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.stores.redis.guesses import Tally
from tachiai_shared.http.problems import Problem


@contextmanager
def signing_in(context: Context, player_id: str, address: str, is_known: bool) -> Iterator[None]:
    """`address` is a hash. It `is_known` if the account's password has come from there before."""
    pair = f"{player_id}:{address}"
    own = [Tally(f"sign-in:{pair}", 5, 30)]
    with _counted(context, own if is_known else own + _of_address(context, "sign-in", address)):
        whole_account = [] if is_known else [Tally(f"sign-in:{player_id}", 20, 60)]
        if context.guesses.count(whole_account):
            trying = _counted(context, [Tally(f"under-attack:{pair}", 1, 300)])
        else:
            trying = _kept_if_wrong(context, whole_account)
        with trying:
            yield


@contextmanager
def confirming(context: Context, token_id: str) -> Iterator[None]:
    """A token's holder has a tally of its own, which nobody else can fill."""
    with _counted(context, [Tally(f"password:{token_id}", 5, 30)]):
        yield


@contextmanager
def typing_code(context: Context, player_id: str, address: str) -> Iterator[None]:
    tallies = [Tally(f"device:{player_id}", 10, 30), *_of_address(context, "device", address)]
    with _counted(context, tallies):
        yield


def _of_address(context: Context, what: str, address: str) -> list[Tally]:
    return [Tally(f"{what}:{address}", 40, 10)] if context.settings.rate_limits else []


@contextmanager
def _counted(context: Context, tallies: list[Tally]) -> Iterator[None]:
    """Raises a 429 if the guess may not be tried yet."""
    if wait := context.guesses.count(tallies):
        detail = f"There have been too many wrong guesses. Try again in {math.ceil(wait)} s."
        raise Problem("rate_limited", detail, retry_after=wait, limit="guesses")
    with _kept_if_wrong(context, tallies):
        yield


@contextmanager
def _kept_if_wrong(context: Context, tallies: list[Tally]) -> Iterator[None]:
    """The guess was wrong if the block raises, unless the server was too busy to try it."""
    try:
        yield
    except Problem as problem:
        if problem.status in (429, 503):
            context.guesses.take_back(tallies)
        raise
    context.guesses.take_back(tallies)
