"""A backup that is taken during a tournament's match."""

import io

from tachiai_operating.backups.backup import back_up
from tachiai_operating.backups.backup_file import check_backup
from tachiai_operating.backups.restore import restore
from tests.matchmaker.driving import challenge


def test_a_match_whose_seed_may_be_known_is_dealt_again_and_counts_once(server, hall, ada, bob):
    tournament = hall.started([ada, bob], "round-robin")
    [id], friendly = hall.live(tournament), challenge(ada, bob)
    before = {each: ada.match(each)["commitment"] for each in (id, friendly)}
    back_up(server.settings, file := io.BytesIO())
    ada.resign(id)
    known_seed = ada.get(f"/v1/matches/{id}/record")["seed"]

    said = restore(server.settings, file, check_backup(file), replace=True)[-1]
    assert "dealt again: 1." in said
    assert list(hall.live(tournament)) == [id]
    assert ada.match(id)["commitment"] != before[id]
    assert ada.match(friendly)["commitment"] == before[friendly]
    bob.match(id)
    bob.resign(id)
    assert ada.get(f"/v1/matches/{id}/record")["seed"] != known_seed
    standings = hall.read(tournament)["standings"]
    assert [(row["name"], row["points"], row["games"]) for row in standings] == [
        ("ada", 1, 1),
        ("bob", 0, 1),
    ]
