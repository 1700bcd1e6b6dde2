"""The bots API, and its wiring."""

from tachiai_bots import house_routes
from tachiai_bots.players import Players
from tachiai_shared.http.routes import Api, Service
from tachiai_shared.settings import Settings

API = Api(
    "bots",
    "The bots service lists the house bots, and runs duels and playtests between them.",
    [house_routes.routes],
)


def build(settings: Settings) -> Service:
    return Service(API, authenticate=Players(settings.matchmaker_url).identify)
