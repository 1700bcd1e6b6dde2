import json
import re

import pytest

from tachiai_shared.games.registry import GAMES
from tachiai_shared.house import HOUSE_BOTS
from tachiai_shared.http.problems import STATUS_OF
from tachiai_shared.words import words_for
from tachiai_web.files import STATIC, page_files

FILES = page_files()
LANGUAGES = sorted(path.stem for path in (STATIC / "words").glob("*.json"))
SCRIPTS = "\n".join(data.decode() for name, data in FILES.items() if name.endswith(".js"))


def words(language):
    return json.loads(FILES[f"all-words/{language}.json"])


def own_words(language):
    found = {}
    for name, data in FILES.items():
        if file := re.fullmatch(rf"(?:games/([^/]+)/)?(?:\w+/)?words/{language}\.json", name):
            prefix = f"{file[1]}." if file[1] else ""
            found |= {prefix + key: text for key, text in json.loads(data).items()}
    return found


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text["other"] if isinstance(text, dict) else text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_server_joins_every_word(language):
    shared = {
        f"{game}.{key}": text
        for game in GAMES
        for key, text in words_for(game, language).entries.items()
    }
    assert shared.keys().isdisjoint(own_words(language))
    assert words(language) == own_words(language) | shared


def test_the_page_offers_each_language_that_has_words():
    offered = re.search(r"const LANGUAGES = \{(.*?)\}", SCRIPTS)[1]
    assert sorted(re.findall(r"(\w+):", offered)) == LANGUAGES
    assert {"en", "it"} <= set(LANGUAGES)


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_a_language_has_the_keys_and_placeholders_of_english(language):
    english, other = (
        {key: placeholders(text) for key, text in words(each).items()} for each in ("en", language)
    )
    assert other == english


def test_every_key_that_a_script_names_has_words():
    named = set(re.findall(r'\bt\(\s*"(.+?)"', SCRIPTS))
    assert len(named) > 100
    assert named - words("en").keys() == set()


def test_no_words_are_left_unused():
    named = set(re.findall(r'"([\w.-]+)"', SCRIPTS))
    templates = re.findall(r"`((?:[\w.-]|\$\{[^}`]*\})+)`", SCRIPTS)
    templates = [each for each in templates if re.search(r"[a-z]", re.sub(r"\$\{.*?\}", "", each))]
    patterns = [".+".join(map(re.escape, re.split(r"\$\{.*?\}", each))) for each in templates]
    unused = [
        key
        for key in own_words("en").keys() - named
        if not any(re.fullmatch(pattern, key) for pattern in patterns)
    ]
    assert unused == []


def test_what_the_server_can_name_has_words():
    wanted = {f"problem.{code}" for code in STATUS_OF} | {f"bot.{name}" for name in HOUSE_BOTS}
    wanted |= {f"{game.id}.variant.{name}" for game in GAMES.values() for name in game.variants}
    assert wanted - words("en").keys() == set()
