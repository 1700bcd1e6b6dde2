"""The parts of the tournaments' benchmark."""

from tachiai import Client


def new_player(url: str, name: str, bot: bool = True) -> Client:
    client = Client(url)
    client.register(name, bot=bot)
    return client


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"
