import pytest

from games.sumo.tests.positions import SUMO, clause, custom, extra, move, with_clauses
from tachiai_shared.games import InvalidInput
from tachiai_shared.words import LANGUAGES, words_for
from tachiai_sumo.rules.cards import COLOURS, KINDS
from tachiai_sumo.rules.clauses import CONDITIONS, TRIGGERS
from tachiai_sumo.rules.ruleset_fields import OPTIONS, PARTS
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses

EN, IT = words_for("sumo"), words_for("sumo", "it")


def test_an_unknown_language_is_refused_by_name():
    with pytest.raises(InvalidInput, match="lang"):
        words_for("sumo", "../en")


def test_all_that_a_ruleset_can_name_has_words():
    explained = {"option": OPTIONS, "part": PARTS, "on": TRIGGERS, "if": CONDITIONS}
    wanted = {f"{kind}.{key}" for kind, keys in explained.items() for key in keys}
    wanted |= {f"{key}.about" for key in wanted}
    wanted |= {f"colour.{colour}" for colour in COLOURS} | {f"kind.{kind}" for kind in KINDS}
    assert wanted - EN.entries.keys() == set()


def test_a_rulesets_name_is_told_part_by_part():
    name = "tuned+overtime+deal=4,5+edge_loses=no"
    assert IT.ruleset_title(name) == (
        "Calibrato + Supplementari + Mosse distribuite: 4/5 + Il bordo perde: no"
    )
    assert len(IT.ruleset_about(name)) == 4
    assert "12 reputation" in EN.ruleset_about("tuned")[0]
    assert EN.ruleset_title("{mine}+overtime.about+a=b") == "{mine} + overtime.about + a=b"
    assert EN.ruleset_about("mine") == []


@pytest.mark.parametrize(
    ("card", "english", "italian"),
    [
        (
            with_clauses(move("x"), clause(when="own_edge", push=2)),
            "On a hit, push 1. On a hit, if you are on the edge: push 2 more.",
            "Quando colpisce, spingi di 1. Quando colpisce, se sei sul bordo: spingi di 2 in più.",
        ),
        (
            with_clauses(move("x"), clause("parried", push=-1, draw=1), clause("parry", draw=0)),
            "On a hit, push 1. When it is parried: draw 1 move; step back 1.",
            "Quando colpisce, spingi di 1. Quando viene parata: pesca 1 mossa; arretra di 1.",
        ),
        (
            with_clauses(extra("x", "stratagem", push=1), clause(when="behind", draw=2)),
            "Push 1. If you are behind in reputation: draw 2 moves.",
            "Spingi di 1. Se hai meno reputazione: pesca 2 mosse.",
        ),
        (
            extra("x", "judge", ban_colours=["red", "blue"], bonus=[0, 0]),
            "This bout, nobody may attack or parry with a red or blue move.",
            "In questo incontro nessuno attacca o para con mosse di colore rosso o blu.",
        ),
    ],
)
def test_a_cards_text_tells_its_clauses(card, english, italian):
    assert (EN.card_text(card), IT.card_text(card)) == (english, italian)


def test_a_long_even_series_by_bout_is_shortened_and_any_other_is_whole():
    assert ": 0/1/2/…/49," in EN.card_text(extra("x", "judge", bonus=list(range(50))))
    assert ": 0/1/2/3/4/6," in EN.card_text(extra("x", "judge", bonus=[0, 1, 2, 3, 4, 6, 6]))


def rules(ruleset, words=EN):
    return " ".join(text for _, text in words.rules(SUMO.ruleset(ruleset)))


@pytest.mark.parametrize(
    ("ruleset", "said", "unsaid"),
    [
        ("standard", ["and 4 reputation", "with 10", "may offer a draw"], ["slashes", "“if”"]),
        ("tuned", ["with 12", "4/5/6/7", "on the edge loses", "draws a move and"], ["may offer"]),
        ("edge-loses", ["only at the centre"], ["three times"]),
        ("overtime=3", ["draws 3 moves and"], ["may offer", "edge loses"]),
        ("no-judges", ["A stratagem waits"], ["judge"]),
        ("external-judge", ["presides"], []),
        ("keep_stratagems=yes", ["kept for later"], ["unused one is discarded"]),
        (custom(moves=[move("x")], extras=[]), ["one shuffled deck"], ["extra", "wild"]),
        (random_ruleset_with_clauses(0), ["“if”", "step back"], []),
    ],
)
def test_the_rules_are_those_of_the_ruleset(ruleset, said, unsaid):
    text = rules(ruleset)
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


def changes(before, after, words=EN):
    return words.differences(SUMO.ruleset(before), SUMO.ruleset(after))


def test_differences_name_each_option_that_changed():
    assert changes("standard", "tuned", IT) == [
        "Obiettivo: da 10 a 12.",
        "Mosse distribuite: da 4 a 4/5/6/7.",
        "Limite mano: da 5 a 5/6/7/8.",
        "Il bordo perde: da no a sì.",
        "Supplementari: da 0 a 1.",
    ]


def test_differences_name_each_card_that_changed_and_how():
    before = custom(
        moves=[move("a", ("red", "blue"), 2), move("b", draw=1), move("c", impetus=3)],
        extras=[extra("feast", "preparation", draw=1), extra("e", "judge")],
    )
    after = custom(
        moves=[
            move("a", ("red",), 3, impetus=2),
            move("a", ("blue", "green"), 3),
            move("b", draw=2),
            move("see", impetus=3),
        ],
        extras=[extra("feast", "stratagem", draw=1), extra("f", "judge", 2, bonus=1)],
    )
    assert changes(before, after) == [
        "a (red and blue): copies from 2 to 3.",
        "a (red): impetus from 1 to 2.",
        "a (green): new move, 3 copies a colour. On a hit, push 1.",
        "b: now “Draw 2 moves.” It was “Draw 1 move.”",
        "c: renamed see.",
        "feast: from preparation to stratagem.",
        "f: new judge, 2 copies. This bout's winner gains 1 more reputation.",
        "e: taken out.",
    ]
    assert "banchetto: da preparazione a stratagemma." in changes(before, after, IT)


def test_what_plays_the_same_has_no_differences():
    plain = custom(moves=[with_clauses(move("a", ("red", "blue")), clause(draw=1))], extras=[])
    apart = [with_clauses(move("A", (c,), peek=0), clause("hit", draw=1)) for c in ("blue", "red")]
    other = {"name": "other", "moves": apart, "deal": [4, 4], "bout_reward": [4]}
    assert changes(plain, plain | other) == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_ruleset_can_be_told(lang):
    words = words_for("sumo", lang)
    for seed in range(30):
        before, after = (SUMO.ruleset(random_ruleset_with_clauses(seed + n)) for n in (0, 1))
        assert words.differences(before, before) == []
        told = [*words.differences(before, after), rules(before, words)]
        told += [card["text"] for card in words.described(before)["moves"]]
        assert len(told) > 3
        assert all(text.endswith((".", "”", "»")) and "{" not in text for text in told)
