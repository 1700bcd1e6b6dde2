"""Finds where a match was taken up, for the migrations: release 0.2.0 did not store that.

Such a match has the seed of an earlier one, and the requests that it copied have no times.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import takewhile
from typing import Final

from sqlalchemy import Connection, text

from tachiai_matchmaker.model.match import actions_in
from tachiai_matchmaker.stores.sql.transcripts import unpacked
from tachiai_shared.games import Json

_SEED: Final = {"sqlite": "json_extract(summary, '$.seed')", "postgresql": "summary::json->>'seed'"}


def settled_by_seed(connection: Connection, seeds: Collection[str] = ()) -> dict[str, list[str]]:
    """The ids of the settled matches of those seeds, and of any repeated one, the oldest first."""
    seed = _SEED[connection.dialect.name]
    repeated = f"SELECT {seed} FROM matchmaker_matches GROUP BY 1 HAVING count(*) > 1"
    wanted = {*seeds, *connection.scalars(text(repeated))}
    found = defaultdict(list)
    every = text(f"SELECT {seed}, id FROM matchmaker_matches ORDER BY created_us")
    for its_seed, id in connection.execute(every.execution_options(yield_per=10_000)):
        if its_seed in wanted:
            found[its_seed].append(id)
    return dict(found)


def read_course(connection: Connection, id: str) -> Json:
    """Before revision 0006, every match has its whole `log` and `events` in its own row."""
    query = text("SELECT transcript FROM matchmaker_matches WHERE id = :id")
    return dict(unpacked(connection.execute(query, {"id": id}).scalar_one()))


def origin(
    connection: Connection, log: list[Json], timed: Collection[int], earlier: list[str]
) -> Json:
    """Returns a match's `from`: the first earlier match that has all the copied actions."""
    copied = actions_in([*takewhile(lambda entry: entry["version"] not in timed, log)])
    best: Json = {"match": earlier[0], "index": 0}
    for id in earlier:
        if best["index"] == len(copied):
            break
        pairs = zip(copied, actions_in(read_course(connection, id)["log"]), strict=False)
        index = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        if index > best["index"]:
            best = {"match": id, "index": index}
    return best
