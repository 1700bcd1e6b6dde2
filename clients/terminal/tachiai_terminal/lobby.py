"""Takes a person to a match: asks for the game, and on a server finds the opponents."""

from dataclasses import dataclass
from typing import Final

from rich.console import Console

from tachiai import Client, Game, Json
from tachiai_shared.command_error import CommandError
from tachiai_shared.games.registry import GAMES
from tachiai_terminal.invitations import await_match
from tachiai_terminal.match_screen import Left, ask
from tachiai_terminal.matches import ServerMatch
from tachiai_terminal.text import plain
from tachiai_terminal.tournaments.reminders import reminders

USUAL_BOT: Final = "steady"


@dataclass(frozen=True)
class Wish:
    """The match that a person asks for. With no bot, guests or invitation, it is a ranked one."""

    game: Game
    ruleset: str | Json | None
    clock: str | None
    bot: str | None
    guests: list[str | None] | None
    invitation: Json | None


class Lobby:
    def __init__(self, console: Console) -> None:
        self._console = console
        #: What to say if the person leaves now.
        self.farewell = "You left the game unfinished."

    def ask_game(self) -> Game:
        games = list(GAMES.values())
        for number, game in enumerate(games, 1):
            self._console.print(f"  {number}  {plain(game.name)}")
        while True:
            answer = ask(self._console, "Which game? ").lower().replace(" ", "-")
            for number, game in enumerate(games, 1):
                names = (game.id, game.name.lower().replace(" ", "-"))
                if answer == str(number) or (answer and any(it.startswith(answer) for it in names)):
                    return game
            if answer in ("q", "quit", "exit"):
                raise Left

    def find_match(self, client: Client, player: Json, wish: Wish) -> ServerMatch:
        is_invitation = wish.invitation or wish.guests
        self.farewell = "You left the invitation." if is_invitation else "You left the queue."
        self.remind(client, player, _live_match(player, wish.game))
        id = self._match_id(client, player, wish)
        self.farewell = "The match goes on, and so does your clock. Run this again to return to it."
        self._console.print(f"Match {plain(id)}", style="dim")
        return ServerMatch(client, id)

    def remind(self, client: Client, player: Json, playing: str | None = None) -> None:
        for line in reminders(player, client.url, playing):
            self._console.print(line, style="bold", soft_wrap=True)

    def _match_id(self, client: Client, player: Json, wish: Wish) -> str:
        console, game, ruleset = self._console, wish.game, wish.ruleset
        if wish.invitation:
            return await_match(console, client, game, client.accept(wish.invitation["id"]), player)
        if live := _live_match(player, game):
            console.print("Returning to your live match.")
            return live
        if wish.guests:
            other = wish.guests[0] if game.seats == 2 else None
            seats = [player["name"], *wish.guests] if game.seats > 2 else None
            sent = client.challenge(game.id, other, seats=seats, ruleset=ruleset, clock=wish.clock)
            return await_match(console, client, game, sent, player)
        clock = wish.clock or "rapid"
        if wish.bot or ruleset not in (None, "standard"):
            bot = wish.bot or USUAL_BOT
            return str(client.practice(game.id, bot, ruleset=ruleset, clock=clock)["id"])
        if not game.ranked:
            advice = "Give --bot NAME, --invite NAMES or --join LINK."
            raise CommandError(f"{game.id} is unrated, and has no queue. {advice}")
        name = plain(player["name"])
        console.print(f"Queued as {name}. If nobody comes in 20 s, a house bot plays.")
        with console.status("Looking for an opponent"):
            return str(client.find_match(game.id, clock=clock)["id"])


def _live_match(player: Json, game: Game) -> str | None:
    """Returns the id of the player's latest match of that game, but a tournament's first."""
    live = sorted(player["matches"], key=lambda match: not match["tournament"])
    return next((match["id"] for match in live if match["game"] == game.id), None)
