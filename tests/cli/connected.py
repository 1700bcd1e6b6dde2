"""`tachiai connect` as a process that is left running."""

import secrets

import tachiai
from tests.harness.parts import TACHIAI, environment
from tests.harness.process import Process


def new_player(url, bot=False):
    client = tachiai.Client(url, timeout=60)
    client.name = client.register(f"p-{secrets.token_hex(4)}", bot=bot)["name"]
    return client


def at_random(view, legal_actions, context):
    return context.rng.choice(legal_actions)


class Connected(Process):
    """Runs in that folder, as the client's player."""

    def __init__(self, folder, client, *arguments):
        command = [*TACHIAI, "connect", "--url", client.url, *arguments]
        settings = environment(token=client.token)
        super().__init__(command, folder / f"{client.name}.log", env=settings, cwd=folder)

    def is_ready(self):
        return "Playing " in self.output()
