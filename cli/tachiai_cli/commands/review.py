"""`tachiai review`: what each decision of a record cost."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tachiai_cli.user_files import read_json
from tachiai_lab.review.plan import Unverified, review
from tachiai_shared.command_error import CommandError
from tachiai_shared.games import InvalidInput
from tachiai_terminal.review import print_review
from tachiai_terminal.text import plain

app = typer.Typer(add_completion=False)


@app.command(name="review")
def review_record(
    file: Annotated[Path, typer.Argument(help="A record, from a server, `play` or `eval`.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report.")] = False,
) -> None:
    """Judge each decision from what its seat could see, and tell luck from play.

    Exit status: 0 with a review, 1 if the record does not verify, 2 if the file is no record.
    """
    record = read_json(file)
    if "actions" not in record:
        raise CommandError(f"{file} is not a record: it has no actions.")
    try:
        report = review(record)
    except InvalidInput as fault:
        status = 1 if isinstance(fault, Unverified) else 2
        raise CommandError(plain(f"{file}: {fault}"), status) from None
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_review(report, record)
