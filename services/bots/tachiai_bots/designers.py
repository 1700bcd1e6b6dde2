"""What the lab remembers of a designer for each game: his goals, and his players' pace."""

from sqlalchemy import Engine, select
from sqlalchemy.dialects import postgresql, sqlite

from tachiai_bots.tables import designers
from tachiai_shared.games import Json
from tachiai_shared.storage.sql import writing


def recall(engine: Engine, owner: str | None, game: str) -> Json:
    """Returns those of `goals` and `pace` that are known."""
    found = select(*designers.c["goals", "pace"]).filter_by(owner=owner, game=game)
    with engine.connect() as connection:
        row = connection.execute(found).mappings().first()
    return {name: value for name, value in dict(row or {}).items() if value is not None}


def remember(engine: Engine, owner: str, game: str, **values: object) -> None:
    insert = sqlite.insert if engine.dialect.name == "sqlite" else postgresql.insert
    row = insert(designers).values(owner=owner, game=game, **values)
    with writing(engine) as connection:
        connection.execute(row.on_conflict_do_update(index_elements=["owner", "game"], set_=values))
