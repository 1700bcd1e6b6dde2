"""The `tachiai` command.

A command's module is imported only when it runs. So each starts quickly, and `serve` can let
gevent patch the standard library before anything else has used it.
"""

import sys
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType

from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.games import GameError, InvalidInput, chance
from tachiai_shared.settings import SettingError

COMMANDS = {
    "Play": {
        "up": "Run the whole server on this machine.",
        "play": "Play in the terminal, offline or on a server.",
        "replay": "Verify a record and narrate it.",
        "review": "Find a record's mistakes, and tell luck from play.",
        "tournament": "Create or follow a tournament on a server.",
        "login": "Act for your account on a server, once you approve it in a browser.",
        "logout": "Revoke and forget that login.",
    },
    "Bots and rules": {
        "connect": "Let a bot play ranked matches on a server.",
        "submit": "Upload a bot, for a server to run.",
        "eval": "Measure one bot against another.",
        "league": "Rank several bots on one scale, and watch their trend.",
        "playtest": "Find out what a change of rules does.",
        "balance": "Search for the fewest changes to a ruleset that meet your goals.",
        "ruleset": "Check a ruleset, or convert it to JSON or a sheet.",
        "check-game": "Check that an installed game keeps the promises that every game must.",
    },
    "Operate": {
        "serve": "Run one HTTP service.",
        "worker": "Run a Celery worker.",
        "beat": "Run the scheduler.",
        "migrate": "Bring the stored data up to date.",
        "admin": "Reset a token, ban, abort, start the nightly run, back up or restore.",
    },
}


def main() -> None:
    name, *arguments = sys.argv[1:] or ["--help"]
    try:
        if name in ("--help", "-h", "help"):
            print(_usage())
        elif name == "--version":
            print(_version())
        else:
            _run(name, arguments)
    except (CommandError, InvalidInput, SettingError) as error:
        print(f"tachiai: {error}", file=sys.stderr)
        sys.exit(error.status if isinstance(error, CommandError) else 2)
    except GameError as error:
        print(f"tachiai: {error}", file=sys.stderr)
        sys.exit(FAILED_RUN)


def command_module(name: str) -> ModuleType:
    return import_module(f"tachiai_cli.commands.{name.replace('-', '_')}")


def _run(name: str, arguments: list[str]) -> None:
    known = [command for group in COMMANDS.values() for command in group]
    if name not in known:
        near = get_close_matches(name, known, n=1)
        hint = f"Did you mean {near[0]!r}?" if near else "`tachiai --help` lists them."
        raise CommandError(f"There is no command {name!r}. {hint}")
    app = command_module(name).app
    # Typer's own tracebacks can show local variables, tokens among them.
    app.pretty_exceptions_enable = False
    app(arguments, prog_name=f"tachiai {name}", help_option_names=["--help", "-h"])


def _usage() -> str:
    lines = ["Usage: tachiai COMMAND [OPTIONS]", "", "A server for card games with hidden hands."]
    for heading, commands in COMMANDS.items():
        lines += ["", f"{heading}:", *(f"  {name:<12}{does}" for name, does in commands.items())]
    lines += ["", "`tachiai COMMAND --help` tells more; `tachiai --version` names the build."]
    return "\n".join(lines)


def _version() -> str:
    from importlib.metadata import version

    build = "pure Python" if chance.__file__.endswith(".py") else "compiled"
    return f"tachiai {version('tachiai')} ({build})"
