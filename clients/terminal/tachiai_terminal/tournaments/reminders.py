"""What a person who plays in the terminal must know of their tournaments."""

from collections.abc import Iterator
from shlex import join

from tachiai_shared.games import Json
from tachiai_terminal.text import plain


def reminders(me: Json, url: str, playing: str | None = None) -> Iterator[str]:
    """`me` is the answer of `/v1/me`, and `playing` the match that the person is about to play."""
    account = join(["--url", url, "--name", me["name"]])
    for it in me["tournaments"]:
        if it["entry"] == "absent":
            yield plain(
                f"You missed a match in {it['name']}, and are marked absent. "
                f"To be paired again: tachiai tournament join {it['id']} {account}"
            )
        elif it["match"] and it["match"] != playing:
            yield plain(
                f"Your match in {it['name']} is ready. "
                f"Go at once: tachiai play --game {it['game']} {account}"
            )
        elif not it["match"] and it["pairing"] and not it["paused"]:
            yield plain(
                f"Your next match in {it['name']} may start at any time, and will not wait."
            )
