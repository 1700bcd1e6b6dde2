"""What an owner does with its programs: uploads, reads and deletes them."""

import contextlib
from queue import Full
from typing import Final

import orjson
from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.callers import Caller, ProgramPass, player_id_of
from tachiai_matchmaker.model.ids import derived_id, key_reused, new_id
from tachiai_matchmaker.model.match import Player
from tachiai_matchmaker.model.names import is_reserved, name_key, read_name
from tachiai_matchmaker.model.programs import Upload
from tachiai_matchmaker.model.times import now_ms, rfc3339
from tachiai_matchmaker.play import settlement
from tachiai_matchmaker.players import accounts, quotas
from tachiai_matchmaker.players.quotas import Quota
from tachiai_matchmaker.stores.sql import accounts as stored_accounts
from tachiai_matchmaker.stores.sql import program_logs, programs, tournament_lists, versions
from tachiai_shared.games import Json
from tachiai_shared.http.billing import current_bill
from tachiai_shared.http.problems import Problem
from tachiai_shared.programs import Program
from tachiai_shared.storage.sql import writing

BOTS: Final = Quota(
    "hosted_bots",
    5,
    "You have {} bots on this server. Upload under one of their names, or delete all the "
    "programs of one.",
)
CHECKS: Final = Quota("checks", 3, "You have {} programs being checked. Wait for one's verdict.")
IN_A_DAY: Final = Quota(
    "daily_programs", 200, "You have uploaded {} programs in a day. Try again later."
)
#: What a program counts for besides its source: its row, with the longest error.
_ROW_BYTES: Final = 10_000


def upload(
    context: Context,
    owner: Player,
    address: str,
    request_key: str | None,
    program: Program,
    name: str,
    games: list[str],
    accept: list[str] | None = None,
) -> Json:
    if not context.settings.hosting:
        raise Problem("hosting_off", "This server runs no uploaded bots. Use `tachiai connect`.")
    id = derived_id("pr", context.secret, owner.id, request_key) if request_key else new_id("pr")
    name, games, source = read_name(name), [*dict.fromkeys(games)], programs.packed(program.files)
    with writing(context.engine) as connection:
        if stored_accounts.status_of(connection, owner.id, lock=True) != "active":
            raise quotas.shut_out()
        own = programs.of_owner(connection, owner.id)
        if earlier := next((it for it in own if it.id == id), None):
            asked = (name_key(name), program.version, games)
            if (name_key(earlier.name), earlier.version, earlier.games) != asked:
                raise key_reused()
            return _as_json(earlier, own)
        name = _name_for(connection, owner, name)
        alive = [it for it in own if it.status != "rejected"]
        if accept is None:
            accept = next((it.accept for it in alive if name_key(it.name) == name_key(name)), [])
        whose = (id, owner.id, quotas.hashed(context, address), name)
        made = Upload(*whose, program.version, program.language, games, accept, now_ms())
        _check_quotas(context, made, alive, len(source))
        programs.add(connection, made, source)
    ask_for_checks(context)
    return _as_json(made, own)


def ask_for_checks(context: Context) -> None:
    with contextlib.suppress(Full):
        context.check_calls.put_nowait(None)


def listing(context: Context, owner: Player) -> Json:
    with context.engine.connect() as connection:
        own = programs.of_owner(connection, owner.id)
    return {"items": [_as_json(it, own) for it in own], "hosting": context.settings.hosting}


def read(context: Context, owner: Player, id: str) -> Json:
    with context.engine.connect() as connection:
        own = programs.of_owner(connection, owner.id)
    if found := next((it for it in own if it.id == id), None):
        return _as_json(found, own)
    raise not_found()


def source(context: Context, caller: Caller, id: str) -> Json:
    with context.engine.connect() as connection:
        found = programs.find(connection, id)
        may_read = found and (caller == ProgramPass(id) or player_id_of(caller) == found.owner_id)
        if not (found and may_read and (files := programs.source_of(connection, id))):
            raise not_found()
    if bill := current_bill():
        bill.sponsor = context.budget.sponsor(found.owner_id, "hosted bots (source)")
    head = {"language": found.language, "games": found.games, "status": found.status}
    return head | {"files": orjson.Fragment(files)}


def delete(context: Context, owner: Player, id: str) -> None:
    """The bot resigns the matches that have this program, and leaves the tournaments that do."""
    with writing(context.engine) as connection:
        stored_accounts.status_of(connection, owner.id, lock=True)
        found = owned(connection, owner, id)
        programs.delete(connection, [id])
        if found.bot_id:
            note_playing(connection, owner.id, found.bot_id)
    context.news.announce(id)
    ask_for_checks(context)
    if found.bot_id:
        ended = [
            terms.id
            for terms in context.matches.terms_of(found.bot_id)
            for number, seat in enumerate(terms.seats)
            if seat.hosted == found.hosted and context.matches.resign(terms.id, number)
        ]
        settlement.settle_if_possible(context, *ended)


def note_playing(connection: Connection, owner_id: str, bot_id: str) -> None:
    """Call this when a bot's accepted programs have changed."""
    left = [it for it in programs.of_owner(connection, owner_id) if it.bot_id == bot_id]
    versions.set_current(connection, bot_id, left[0].version if left else None)
    tournament_lists.wake_unfinished(connection, bot_id)
    if not left:
        program_logs.delete_all(connection, bot_id)


def owned(connection: Connection, owner: Player, id: str) -> Upload:
    found = programs.find(connection, id)
    if found is None or found.owner_id != owner.id:
        raise not_found()
    return found


def not_found() -> Problem:
    return Problem("not_found", "You have no such program. `GET /v1/programs` lists yours.")


def _name_for(connection: Connection, owner: Player, name: str) -> str:
    """Returns the name as the owner's bot spells it. Raises if it is not the owner's to use."""
    if (bot := stored_accounts.bot_named(connection, owner.id, name)) is None:
        if is_reserved(name) or stored_accounts.is_taken(connection, name):
            raise accounts.name_taken(name)
        return name
    if stored_accounts.status_of(connection, bot.id) != "active":
        raise Problem("forbidden", f"{bot.name} is banned. Ask the server's operator.")
    return bot.name or name


def _check_quotas(context: Context, made: Upload, alive: list[Upload], size: int) -> None:
    BOTS.check(context, len({name_key(it.name) for it in alive} - {name_key(made.name)}))
    CHECKS.check(context, sum(it.status == "checking" for it in alive), retry_after=5)
    IN_A_DAY.count(context, f"programs:{made.owner_id}", 86_400)
    with quotas.enforced():
        quotas.spend(context, made.hosted.owner, made.hosted.address, _ROW_BYTES + size)


def _as_json(upload: Upload, own: list[Upload]) -> Json:
    shown = ("id", "name", "version", "status", "error", "language", "games", "accept")
    playing = next((it for it in own if it.bot_id and it.bot_id == upload.bot_id), None)
    return {name: getattr(upload, name) for name in shown} | {
        "created_at": rfc3339(upload.created_ms),
        "playing": playing is not None and playing.id == upload.id,
    }
