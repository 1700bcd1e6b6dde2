"""`tachiai admin`. What is slow to load is imported by the one command that needs it."""

from pathlib import Path
from typing import Annotated

import typer

from tachiai_matchmaker import admin as matchmaker
from tachiai_operating.admin import listening_address, target_settings
from tachiai_operating.backups import backup_paths
from tachiai_operating.backups.backup_file import check_backup
from tachiai_operating.link_origin import link_origin
from tachiai_shared.command_error import CommandError
from tachiai_shared.logs import configure_logs
from tachiai_shared.settings import read_origin

app = typer.Typer(add_completion=False, no_args_is_help=True)

Data = Annotated[
    Path | None,
    typer.Option(
        help="The folder of `tachiai up`. Without it: the stores at TACHIAI_REDIS_URL and "
        "TACHIAI_DATABASE_URL if both are set, or else .tachiai.",
    ),
]
Name = Annotated[str, typer.Argument(help="The player's name.")]


@app.callback()
def admin() -> None:
    """Look after a server. All but `restore` work while it runs."""
    configure_logs("warning")


@app.command()
def reset_token(
    name: Name,
    link: Annotated[
        bool, typer.Option("--link", help="Print a sign-in link, good once and for 10 minutes.")
    ] = False,
    url: Annotated[
        str | None,
        typer.Option(
            help="For --link: the address at which players open the page.",
            show_default="TACHIAI_PUBLIC_URL, or else where `tachiai up` listens",
        ),
    ] = None,
    data: Data = None,
) -> None:
    """Revoke all of a player's tokens, clear its password, and print a new token."""
    if url is not None and not link:
        raise CommandError("--url is the address of a link: give --link too.")
    origin = read_origin("--url", (url or "").strip())
    with target_settings(data) as settings:
        if link:
            origin = origin or link_origin(settings, listening_address(data))
            print(matchmaker.reset_with_link(settings, name, origin))
        else:
            print(matchmaker.reset_token(settings, name))


@app.command()
def ban(
    name: Name,
    undo: Annotated[bool, typer.Option("--undo", help="Lift the ban.")] = False,
    data: Data = None,
) -> None:
    """Resign a player's matches, cancel its tournaments, refuse its tokens and unlist it."""
    with target_settings(data) as settings:
        (matchmaker.unban if undo else matchmaker.ban)(settings, name)
    print(f"{name} may play again." if undo else f"{name} is banned.")


@app.command()
def abort(match: Annotated[str, typer.Argument(help="The match's id.")], data: Data = None) -> None:
    """End a live match with no result and no change of rating."""
    with target_settings(data) as settings:
        matchmaker.abort(settings, match)
    print(f"{match} is aborted.")


@app.command()
def cancel_tournament(
    id: Annotated[str, typer.Argument(help="The tournament's id.")], data: Data = None
) -> None:
    """Cancel a tournament and its repeats, and abort their live matches."""
    with target_settings(data) as settings:
        print(f"Cancelled {', '.join(matchmaker.cancel_tournament(settings, id))}.")


@app.command()
def purge(name: Name, data: Data = None) -> None:
    """Remove all that a player stored or started, for good. The account stays, as does a ban."""
    from tachiai_bots import admin as bots

    with target_settings(data) as settings:
        player_id, counts = matchmaker.purge(settings, name)
        counts |= bots.purge(settings, player_id)
    removed = [f"  {kind}: {count:,}" for kind, count in counts.items() if count]
    print(
        f"Removed from {name}:" if removed else f"{name} has nothing to remove.", *removed, sep="\n"
    )


@app.command()
def nightly(data: Data = None) -> None:
    """Start a nightly run now, and print its simulation's id."""
    from tachiai_bots.admin import start_nightly

    with target_settings(data) as settings:
        print(start_nightly(settings))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write; - is standard output.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    data: Data = None,
) -> None:
    """Write the database and the live matches to one file, while play goes on."""
    from tachiai_operating.backups.backup import back_up

    with backup_paths.creating(file, replace) as output, target_settings(data) as settings:
        back_up(settings, output)
    if file != backup_paths.PIPE:
        print(f"Wrote {file} ({file.stat().st_size:,} bytes).")


@app.command("restore")
def restore_backup(
    file: Annotated[Path, typer.Argument(help="The backup; - is standard input.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard the data that is there.")
    ] = False,
    data: Data = None,
) -> None:
    """Put a backup into a server that is stopped, or into a new folder."""
    from tachiai_operating.backups.restore import restore

    with backup_paths.opening(file) as source:
        header = check_backup(source)
        with target_settings(data, restoring=True, replacing=replace) as settings:
            done = restore(settings, source, header, replace)
    print(f"Restored the backup of {header['created_at']}.", *done, sep="\n")
    print("Bans, deleted accounts and revoked tokens since then are undone: repeat them.")
    print("Passwords are as they were then.")
