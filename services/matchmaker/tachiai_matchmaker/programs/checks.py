"""Has new programs checked, and takes the verdicts. The first accepted one makes the account."""

import contextlib
from queue import Empty
from typing import Final

from celery import Celery
from sqlalchemy import Connection

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.ids import new_id
from tachiai_matchmaker.model.match import HOSTED_KIND, Player
from tachiai_matchmaker.model.programs import Upload
from tachiai_matchmaker.play import hosted_bots
from tachiai_matchmaker.players import accounts, quotas
from tachiai_matchmaker.players.tokens import program_token
from tachiai_matchmaker.programs import uploads
from tachiai_matchmaker.stores.sql import accounts as stored_accounts
from tachiai_matchmaker.stores.sql import programs
from tachiai_shared import broker
from tachiai_shared.house import ProgramPass
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing

#: A bot's accepted programs, besides those that a match or a tournament is using.
ACCEPTED_KEPT: Final = 10
#: An owner's rejected programs.
REJECTED_KEPT: Final = 10
#: An owner's bots that have no program left, and still hold their names and results.
RETIRED_KEPT: Final = 5
#: A check that workers have taken so often without a verdict is given up.
MOST_TRIES: Final = 10
_UNCHECKED: Final = (
    "The server could not check this program. Upload it again, or tell the server's operator."
)
#: Seconds between looks for checks that were lost or held back.
_LOOK_EVERY: Final = 2
_CHECKS: Final = "checks"


def send_checks(context: Context, celery: Celery) -> bool:
    for check in claim_checks(context):
        broker.send_check(celery, check)
    with contextlib.suppress(Empty):
        context.check_calls.get(timeout=_LOOK_EVERY)
    return True


def claim_checks(context: Context) -> list[ProgramPass]:
    """Returns the tasks to send now: for each owner at most one."""
    if not context.settings.hosting:
        return []
    with context.engine.connect() as connection:
        waiting = programs.next_to_check(connection)
    budget, claimed = context.budget, []
    for upload in waiting:
        if budget.is_spent(hosted_bots.payer_of(upload.hosted, _CHECKS), budget.sandbox):
            continue
        tries = context.hosted_turns.claim_check(upload.owner_id, upload.id, broker.CHECK_LIST)
        if tries > MOST_TRIES:
            conclude(context, upload.id, _UNCHECKED, 0)
        elif tries:
            token = program_token(context.secret, upload.id)
            claimed.append(ProgramPass(program=upload.id, program_token=token))
    return claimed


def conclude(context: Context, id: str, error: str | None, seconds: float) -> None:
    """Only a program's first verdict counts."""
    with context.engine.connect() as connection:
        if (upload := programs.find(connection, id)) is None:
            raise uploads.not_found()
    try:
        is_first = _store(context, upload, error)
    except Problem as refusal:  # The bot's account could not be made.
        is_first = _store(context, upload, refusal.detail)
    if is_first:
        context.budget.charge_sandbox(hosted_bots.payer_of(upload.hosted, _CHECKS), seconds)
        context.news.announce(id)
        uploads.ask_for_checks(context)


def _store(context: Context, upload: Upload, error: str | None) -> bool:
    with writing(context.engine) as connection:
        status = stored_accounts.status_of(connection, upload.owner_id, lock=True)
        found = programs.find(connection, upload.id)
        # A banned owner's program is checked again once the owner is let back.
        if status != "active" or found is None or found.status != "checking":
            return False
        if error is None:
            _accept(context, connection, upload)
        else:
            programs.reject(connection, upload.id, error.replace("\0", "\ufffd"))
            own = programs.of_owner(connection, upload.owner_id)
            others = [it.id for it in own if it.status == "rejected" and it.id != upload.id]
            programs.delete(connection, others[REJECTED_KEPT - 1 :])
    return True


def _accept(context: Context, connection: Connection, upload: Upload) -> None:
    bot = stored_accounts.bot_named(connection, upload.owner_id, upload.name)
    bot = bot or _make_bot(context, connection, upload)
    programs.accept(connection, upload.id, bot.id)
    own = programs.of_owner(connection, upload.owner_id)
    if old := [it.id for it in own if it.bot_id == bot.id][ACCEPTED_KEPT:]:
        seats = (seat for terms in context.matches.terms_of(bot.id) for seat in terms.seats)
        pinned = {seat.hosted.program for seat in seats if seat.hosted}
        programs.delete(
            connection, set(old) - pinned - programs.in_running_tournaments(connection, bot.id)
        )
    uploads.note_playing(connection, upload.owner_id, bot.id)


def _make_bot(context: Context, connection: Connection, upload: Upload) -> Player:
    """It counts as a sign-up, and the owner's oldest bots with no program give up their names."""
    retired = stored_accounts.retired_bots(connection, upload.owner_id)
    bot = Player(new_id(HOSTED_KIND), upload.name, True)
    if not stored_accounts.create(connection, bot, upload.name, upload.owner_id):
        raise accounts.name_taken(upload.name)
    quotas.SIGN_UPS.count(context, upload.address, 3600)
    for id in retired[RETIRED_KEPT:]:
        accounts.store_status(context, connection, id, "deleted")
    return bot
