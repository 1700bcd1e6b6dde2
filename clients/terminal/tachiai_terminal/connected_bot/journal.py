"""What a connected bot does, one line at a time."""

import logging
import os
import sys
from collections import Counter
from collections.abc import Mapping
from shlex import quote

from tachiai import ApiError, Game, Json
from tachiai_lab.seats.players import Fault
from tachiai_terminal.text import plain, regression


class Journal:
    def __init__(self, games: Mapping[str, Game]) -> None:
        self._games = games
        self._tally: Counter[str] = Counter()
        self._reported: set[str] = set()
        #: In how many matches the bot has failed, and how it failed last.
        self.failures, self.last_failure = 0, ""

    def note(self, event: Json) -> None:
        """An event of `Client.play_many`."""
        match event:
            case {"type": "resumed", "match": match}:
                say(f"Resuming {match['id']}.")
            case {"type": "match_over", "match": match}:
                self._result(match)
            case {"type": "failed", "detail": detail}:
                self.failures, self.last_failure = self.failures + 1, detail
            case {"type": "match_lost", "match": match}:
                self._tally["aborted"] += 1
                say(f"{match['id']}: the server no longer has this match.")
            case {"type": "accepted", "challenge": {"challenger": host, "seats": [*_], "id": id}}:
                say(f"Took a seat at the table of {_name(host)} ({id}).")
            case {"type": "accepted", "challenge": {"challenger": sender, "match": id}}:
                say(f"{id}: accepted a challenge from {_name(sender)}.")
            case {"type": "declined", "challenge": challenge}:
                say(f"Declined {_name(challenge['challenger'])}: {challenge['decline_reason']}")
            case {"type": "joined", "tournament": {"entry": "absent"} as tournament}:
                say(f"Was marked absent in the tournament {_title(tournament)}, and is back in.")
            case {"type": "joined", "tournament": tournament}:
                say(f"Ready for the tournament {_title(tournament)}.")
            case {"type": "left", "tournament": tournament, "reason": reason}:
                game, organiser = tournament["game"], _name(tournament["organiser"])
                flag = f"--game {game}" if reason == "game" else f"--accept {quote(organiser)}"
                say(f"Declined the tournament {_title(tournament)}, which needs {flag}.")
            case {"type": "tournament", "tournament": tournament}:
                self._tournament(tournament)

    def sum_up(self) -> None:
        if self._tally:
            say(f"In all: {', '.join(f'{times} {how}' for how, times in self._tally.items())}.")

    def _result(self, match: Json) -> None:
        seat, result, own = match["seat"], match["result"], match["players"][match["seat"]]
        if match["status"] == "aborted":
            how, why = "aborted", match["abort_reason"]
        else:
            how = "won" if seat in result["winners"] else "lost" if result["winners"] else "drawn"
            why = result["reason"]
        names = dict(enumerate(map(_name, match["players"])))
        opponents = [names.pop(other) for other in self._games[match["game"]].opponents(seat)]
        partners = "".join(f" with {name}" for number, name in names.items() if number != seat)
        line = f"{match['id']}: {how}{partners} against {' and '.join(opponents)} ({why})."
        if (change := own["rating_change"]) is not None:
            line += f" Rating {own['rating'] + change:.0f} ({change:+.0f})."
        self._tally[how] += 1
        say(line)

    def _tournament(self, tournament: Json) -> None:
        if tournament["status"] in ("open", "running") or tournament["id"] in self._reported:
            return
        self._reported.add(tournament["id"])
        why = f" ({tournament['stop_reason']})" if tournament["stop_reason"] else ""
        say(f"The tournament {_title(tournament)} is {tournament['status']}{why}.")
        for found in tournament["regressions"]:
            say(regression(found))


def without_traceback(record: logging.LogRecord) -> bool:
    """A logging filter. The traceback of a bot's failure would show our code, and not the bot's."""
    if record.exc_info and isinstance(record.exc_info[1], Fault | ApiError):
        record.msg, record.args, record.exc_info = plain(record.getMessage()), (), None
    return True


def say(line: str) -> None:
    """The matches go on even if nobody reads the output any more."""
    try:
        print(plain(line), flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _name(player: Json) -> str:
    return player["name"] or "a former player"


def _title(tournament: Json) -> str:
    return f"{tournament['name']} ({tournament['id']})"
