import json
import re
from pathlib import Path

import pytest

from tachiai_shared.words import LANGUAGES

ROOT = Path(__file__).parents[2]
SOURCES = ("shared", "services", "clients", "cli", "lab", "games", "examples")
FOLDERS = sorted(
    {
        path.parent.relative_to(ROOT)
        for source in SOURCES
        for lang in LANGUAGES
        for path in (ROOT / source).rglob(f"{lang}.json")
    }
)


def blanks(path):
    found = {}
    for key, entry in json.loads(path.read_bytes()).items():
        if not isinstance(entry, str):
            assert entry.keys() == {"one", "other"}, key
            entry = entry["other"]
        found[key] = set(re.findall(r"\{(\w+)\}", entry))
    return found


@pytest.mark.parametrize("folder", FOLDERS, ids=str)
def test_every_language_has_the_keys_and_blanks_of_english(folder):
    english = blanks(ROOT / folder / "en.json")
    assert english
    for lang in LANGUAGES:
        assert blanks(ROOT / folder / f"{lang}.json") == english
