"""Opens, reads and closes play links. Their visitors meet in challenges."""

from dataclasses import asdict, replace
from typing import Final

import orjson

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.ids import is_id, new_id
from tachiai_matchmaker.model.link import CLOCK, Link
from tachiai_matchmaker.model.match import Player, name_of
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.play.rules_keys import Rules, same_among
from tachiai_matchmaker.players import quotas
from tachiai_matchmaker.stores.sql import accounts, links
from tachiai_shared.games import InvalidInput, Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing

#: A class's worth of matches on a ruleset of this size still fits one address's stored bytes.
RULESET_BYTES: Final = 256 * 1024
_ROW_BYTES: Final = 500


def create(context: Context, owner: Player, address: str, rules: Rules) -> tuple[Json, bool]:
    """Returns the owner's open link on those rules, and whether this call made it."""
    if len(rules.source) > RULESET_BYTES:
        raise InvalidInput("ruleset", f"A link's ruleset has at most {RULESET_BYTES:,} bytes.")
    on_rules(context, owner, rules)  # This caches the rulesets' keys before the lock is taken.
    with writing(context.engine) as connection:
        if accounts.status_of(connection, owner.id, lock=True) != "active":
            raise quotas.shut_out()
        own, name = links.open_of(connection, owner.id), name_of(rules.source)
        if earlier := _with_rules(own, rules):
            link = replace(earlier, ruleset=rules.source, ruleset_name=name)
        else:
            quotas.LINKS.check(context, len(own))
            link = Link(new_id("l"), rules.game, rules.source, name, owner, now_ms())
        if link != earlier:
            with quotas.enforced():
                size = len(rules.source) + _ROW_BYTES
                quotas.spend(context, owner.id, quotas.hashed(context, address), size)
            links.save(connection, link)
    return link_json(link), earlier is None


def open_of(context: Context, owner: Player) -> list[Link]:
    with context.engine.connect() as connection:
        return links.open_of(connection, owner.id)


def on_rules(context: Context, owner: Player, rules: Rules) -> Link | None:
    return _with_rules(open_of(context, owner), rules)


def find(context: Context, id: str) -> Link | None:
    with context.engine.connect() as connection:
        return links.find(connection, id) if is_id(id, "l") else None


def read(context: Context, id: str) -> Link:
    if (link := find(context, id)) is None:
        raise Problem("not_found", "No link has that id, or it has been erased. Ask for a new one.")
    return link


def close(context: Context, link: Link, player: Player) -> Json:
    if link.owner.id != player.id:
        raise Problem("forbidden", "Only its owner can close a link.")
    with writing(context.engine) as connection:
        accounts.status_of(connection, player.id, lock=True)  # `create` may be renaming it.
        links.close(connection, link, now_ms())
        context.challenges.close_link(link.id)
    return link_json(replace(link, ruleset=None))


def link_json(link: Link) -> Json:
    return {
        "id": link.id,
        "game": link.game,
        "ruleset": link.ruleset and orjson.Fragment(link.ruleset),
        "ruleset_name": link.ruleset_name,
        "owner": asdict(link.owner),
        "status": "open" if link.ruleset else "closed",
        "clock": asdict(CLOCK),
        "created_at": rfc3339(link.created_ms),
    }


def _with_rules(own: list[Link], rules: Rules) -> Link | None:
    by_source = {it.ruleset: it for it in own if it.ruleset and it.game == rules.game}
    same = same_among(rules, by_source)
    return next((link for source, link in by_source.items() if source in same), None)
