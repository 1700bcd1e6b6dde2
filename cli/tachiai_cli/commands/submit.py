"""`tachiai submit`: a server keeps a bot's source, and runs it in its sandbox."""

import json
import shlex
import sys
from pathlib import Path
from time import monotonic
from typing import Annotated, Final

import typer

from tachiai import Client, Json
from tachiai_cli import signing_in
from tachiai_cli.game_options import GAME_HELP
from tachiai_cli.verdicts import no_false_verdict
from tachiai_lab.sandbox.sources import SANDBOX, program_at
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.scopes import rights_of
from tachiai_terminal.text import plain

#: Seconds: each wait for the check, and all of them together.
WAIT: Final = 10
PATIENCE: Final = 900

app = typer.Typer(add_completion=False)


@app.command()
@no_false_verdict
def submit(
    path: Annotated[
        str,
        typer.Argument(help="A .py, .js or .mjs file, or a folder with a main.py or a main.js."),
    ],
    games: Annotated[list[str], typer.Option("--game", help=f"{GAME_HELP} Repeatable.")],
    bot_name: Annotated[
        str, typer.Option(help="The bot's name. Submit to it again for a new version.")
    ],
    url: signing_in.Url = signing_in.USUAL_URL,
    name: Annotated[str | None, typer.Option(help="Your own name on the server.")] = None,
    accept: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO",
            help="Whose challenges and invitations it takes, beside yours: anyone, bots or a name. "
            "Repeatable.",
            show_default="as before; at first, only yours",
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the program as JSON, and nothing else.")
    ] = False,
) -> None:
    """Upload a bot. The server checks it by a few trial games, and then keeps it online.

    Exit status: 0 if it is accepted; 1 if it is rejected, and then the last
    good version plays on; 2 for bad input; 3 if the server gave no verdict.
    """
    source = program_at(Path(path.removeprefix(SANDBOX)).expanduser())
    if name and name.casefold() == bot_name.casefold():
        raise CommandError("--name is your own name, and --bot-name your bot's. They must differ.")
    asked = {
        "name": bot_name,
        "games": list(dict.fromkeys(games)),
        "language": source.language,
        "source": source.files,
    } | ({"accept": accept} if accept else {})
    with signing_in.server(url) as client:
        signing_in.sign_in(client, name)
        program = _checked(client, client.request("POST", "/v1/programs", asked))
    if as_json:
        print(json.dumps(program))
    if program["status"] == "rejected":
        lines = ["Version {version} of {name} was rejected.".format_map(program)]
        raise CommandError("\n".join(map(plain, lines + program["error"].splitlines())), 1)
    if not as_json:
        print(plain("Version {version} of {name} is accepted, and online.".format_map(program)))
        # Any other token came from a login, so the owner's browser is signed in already.
        if "account" in rights_of(client.token or "").scopes:
            link = ["tachiai", "login", "--link", "--url", client.url]
            link += ["--name", name] if name else []
            print(f"To see its prints on the page, sign in:\n\n    {plain(shlex.join(link))}\n")
        print(f"To test it every day:\n\n    {plain(_daily_test(program, client.url, name))}")


def _checked(client: Client, program: Json) -> Json:
    """Returns the program once the server has accepted or rejected it."""
    started, is_explained = monotonic(), False
    later = f"The server goes on checking it: see {client.url}/#/bots."
    try:
        while program["status"] == "checking":
            if monotonic() - started > PATIENCE:
                raise CommandError(
                    f"No verdict after {PATIENCE // 60} minutes. {later}", FAILED_RUN
                )
            if monotonic() - started > WAIT / 2 and not is_explained:
                why = "A new server first builds its sandbox, which takes a minute or two."
                print(f"It is still being checked. {why}", file=sys.stderr, flush=True)
                is_explained = True
            program = client.request("GET", f"/v1/programs/{program['id']}", wait=WAIT)
    except KeyboardInterrupt:
        raise CommandError(f"Stopped. {later}", 130) from None
    return program


def _daily_test(program: Json, url: str, owner: str | None) -> str:
    # A name that begins with a hyphen would be read as an option, so it must come after "--".
    bots = [program["name"], "greedy", "steady"]
    terms = ["--game", program["games"][0], "--system", "gauntlet", "--games", "200"]
    terms += ["--repeat", "daily", "--url", url, *(["--name", owner] if owner else [])]
    words = [*terms, "--", *bots] if bots[0].startswith("-") else [*bots, *terms]
    return shlex.join(["tachiai", "tournament", "create", *words])
