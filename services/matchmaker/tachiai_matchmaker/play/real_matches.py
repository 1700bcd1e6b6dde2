"""What people's matches give a designer: their count, their records, and the visitors' feedback."""

from collections.abc import Iterator
from typing import Final

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Account
from tachiai_matchmaker.model.match import Player, Transcript
from tachiai_matchmaker.play import history, lookup, settlement
from tachiai_matchmaker.play.rules_keys import Rules, same_among
from tachiai_matchmaker.play.views import record_json
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.sql import accounts, custom_rulesets, real_matches
from tachiai_matchmaker.stores.sql.real_matches import Candidate
from tachiai_shared.games import Json
from tachiai_shared.games.registry import installed
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing

#: The rulesets that were played last are compared, up to so many bytes. That is 256 at most.
RULESET_BYTES: Final = 4 * 2**20
_LEAST_BYTES: Final = 16 * 1024


def count(context: Context, player: Player, rules: Rules) -> Json:
    found = _found(context, player, rules)
    people = sum(it.people == installed(rules.game).seats for it in found)
    return {"people": people, "against_bots": len(found) - people}


def record_lines(
    context: Context, player: Player, rules: Rules, limit: int | None, bare: bool
) -> Iterator[bytes]:
    """Returns the records as JSON lines. Any refusal is raised before the first."""
    numbers = [it.number for it in _found(context, player, rules)[:limit]]

    def record(transcript: Transcript) -> Json:
        summary, found = transcript.match.summary, record_json(transcript)
        if summary.terms.link and summary.terms.link.owner.id == player.id:
            for seat, feedback in summary.feedback.items():
                found["players"][seat]["feedback"] = feedback
        if bare:
            del found["ruleset"]
        return found

    def lines() -> Iterator[bytes]:
        for start in range(0, len(numbers), history.EXPORT_PAGE):
            page = numbers[start : start + history.EXPORT_PAGE]
            with context.engine.connect() as connection:
                summaries = real_matches.summaries(connection, page)
            yield from history.lines_of(context, summaries, record)

    return lines()


def give_feedback(
    context: Context, id: str, account: Account, fun: int, comment: str | None = None
) -> Json:
    summary = settlement.settled_form(context, lookup.match(context, id, account)).summary
    seat = lookup.own_seat(summary.terms, account)
    if summary.terms.link is None:
        raise Problem("forbidden", "Only a match that came by a play link takes feedback.")
    if not summary.is_over:
        raise Problem("match_not_over", "The match is still live. Answer once it is over.")
    comment = (comment or "").strip() or None
    with writing(context.engine) as connection:
        # The lock keeps the words from arriving after their writer's have been erased.
        if accounts.status_of(connection, account.player.id, lock=True) != "active":
            raise quotas.shut_out()
        if not real_matches.set_feedback(connection, id, seat, fun, comment):
            raise Problem("unavailable", "The match is not stored yet. Send the same again.")
    return {"fun": fun, "comment": comment}


def _found(context: Context, player: Player, rules: Rules) -> list[Candidate]:
    """Returns the player's real matches on those rules, the newest first."""
    sources: dict[tuple[str | None, str | None], bytes] = {}
    room = RULESET_BYTES
    with context.engine.connect() as connection:
        candidates = real_matches.candidates(connection, player.id, rules.game)
        for digest, name in dict.fromkeys((it.digest, it.name) for it in candidates):
            source = custom_rulesets.read(connection, digest) if digest else orjson.dumps(name)
            if (room := room - max(len(source or b""), _LEAST_BYTES)) < 0:
                break
            if source:
                sources[digest, name] = source
    same = same_among(rules, sources.values())
    return [it for it in candidates if sources.get((it.digest, it.name)) in same]
