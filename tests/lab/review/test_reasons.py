from random import Random

import pytest

from tachiai_lab.review.evaluator import evaluator_of
from tachiai_lab.review.reasons import in_words, reason_for
from tachiai_shared.games.registry import GAMES
from tachiai_shared.words import LANGUAGES, words_for


class Counted:
    """An evaluator whose kinds follow the played and the best choice on so many of its deals."""

    KINDS = {"hurt": -1, "helped": 1, "trifle": -0.1}  # noqa: RUF012

    def __init__(self, deals=200, **counts):
        self.deals, self.counts = deals, counts

    def outcomes(self, _choice):
        sides = [
            {
                kind: [n < pair[side] for n in range(self.deals)]
                for kind, pair in self.counts.items()
            }
            for side in (0, 1)
        ]
        for column in sides[1].values():
            Random(0).shuffle(column)
        return [
            [{kind: column[n] for kind, column in side.items()} for side in sides]
            for n in range(self.deals)
        ]


@pytest.mark.parametrize(
    ("evaluator", "expected"),
    [
        pytest.param(Counted(hurt=(140, 40), helped=(40, 100)), ("hurt", 0.7, 0.2), id="widest"),
        pytest.param(Counted(hurt=(40, 140), helped=(40, 100)), ("helped", 0.2, 0.5), id="favours"),
        pytest.param(Counted(trifle=(200, 0), hurt=(140, 40)), ("hurt", 0.7, 0.2), id="weighted"),
        pytest.param(Counted(trifle=(200, 0)), ("trifle", 1, 0), id="certain"),
        pytest.param(Counted(trifle=(140, 40)), ("wins", 0.5, 0.6), id="explains too little"),
        pytest.param(Counted(hurt=(116, 96)), ("wins", 0.5, 0.6), id="noise"),
        pytest.param(Counted(4000, hurt=(2190, 1810)), ("wins", 0.5, 0.6), id="equal tenths"),
        pytest.param(Counted(20, hurt=(20, 0)), ("wins", 0.5, 0.6), id="few deals"),
        pytest.param(object(), ("wins", 0.5, 0.6), id="no outcomes"),
    ],
)
def test_the_reason_is_the_kind_that_most_clearly_favours_the_best_choice(evaluator, expected):
    assert tuple(reason_for(evaluator, [], 0.6, 0.1).values()) == expected


def test_chances_that_round_alike_give_no_reason():
    assert reason_for(object(), [], 0.62, 0.04) is None
    assert in_words("sumo", None) == in_words("sumo", {"kind": "new", "played": 0, "best": 1}) == ""


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_each_kind_has_a_sentence_and_each_sentence_a_kind(game, language):
    worded = {key for key in words_for(game, language).entries if key.startswith("why.")}
    assert worded == {f"why.{kind}" for kind in getattr(evaluator_of(game), "KINDS", ())}
