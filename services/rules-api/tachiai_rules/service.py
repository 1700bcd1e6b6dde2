"""The rules API, ready to serve."""

from tachiai_rules import positions, rulesets
from tachiai_shared.http.routes import Api, Service
from tachiai_shared.settings import Settings

API = Api(
    "rules API",
    "The **rules API** (`/v1/games`) validates and applies actions. It needs no token, and "
    "stores nothing.",
    [rulesets.routes, positions.routes],
)


def build(settings: Settings) -> Service:
    return Service(API)
