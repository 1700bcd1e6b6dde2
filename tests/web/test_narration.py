"""The games' own modules, run in the browser on all that the engines can say."""

import random
import re

import pytest

from tachiai_shared.games import IllegalAction
from tachiai_shared.games.registry import GAMES
from tachiai_shared.words import words_for
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses
from tachiai_sumo.words.cards import effect_text

RULESETS = [
    ("face-to-face", "standard"),
    ("sumo", "standard"),
    ("sumo", "standard+external-judge+edge-loses+first-to-four"),
    ("sumo", "standard+overtime"),
    ("sumo", random_ruleset_with_clauses(0)),
    ("sumo-tag", "standard+edge-loses"),
]

WORD = """async ({ id, ruleset, events, refusals }) => {
  const game = (await ownModule("boards/registry.js")).gameOf(id);
  const { narrate } = await ownModule("match/story.js");
  const story = { names: ["ada", "bo", "cy", "di"], ruleset };
  return [
    ...events.map((event) => [event.text, narrate(game, [event], story)[0]?.text]),
    ...refusals.map(({ rule, action, view }) => [rule, game.explain(rule, action, view, ruleset)]),
  ];
}"""


def happenings(game, ruleset):
    """Events of random games, and refusals of actions that were legal at some other time."""
    rng, events, refusals, tried = random.Random(1), [], {}, []
    for seed in range(12):
        state, opening = game.start(str(seed), ruleset)
        events += opening
        while state.result is None:
            tried += state.legal_actions()
            for action in rng.choices(tried, k=3):
                try:
                    state.copy().apply(action)
                except IllegalAction as refusal:
                    seen = {"rule": refusal.rule, "action": action}
                    kind = (refusal.rule, action["type"], action.get("pile"))
                    refusals[kind] = seen | {"view": state.view(state.to_move)}
            events += state.apply(rng.choice(state.legal_actions()))
    seen = {str(each): each for event in events for each in (event, game.event_for(event, None))}
    return {"events": list(seen.values()), "refusals": list(refusals.values())}


@pytest.fixture(scope="module")
def cases():
    return [
        {"id": id, "ruleset": GAMES[id].ruleset(name), **happenings(GAMES[id], name)}
        for id, name in RULESETS
    ]


def in_both_languages(visit, script, arguments):
    for locale, lobby in (("en-GB", "Play a bot"), ("it-IT", "Sfida un bot")):
        visitor = visit(locale=locale)
        visitor.sees(lobby)
        yield [line for each in arguments for line in visitor.page.evaluate(script, each)]


def assert_worded(english, italian):
    for (source, one), (_, other) in zip(english, italian, strict=True):
        assert one, source
        assert other != one, source
        assert not re.search(r"\b(undefined|null|NaN)\b|\{", f"{one} {other}"), source


@pytest.mark.slow
def test_every_event_and_refusal_is_worded_in_each_language(visit, cases):
    english, italian = in_both_languages(visit, WORD, cases)
    rules = {refusal["rule"] for case in cases for refusal in case["refusals"]}
    assert {"wrong_direction", "does_not_improve", "does_not_parry", "cannot_tag"} <= rules
    assert "wrong_phase" in rules
    assert_worded(english, italian)


def test_the_page_words_cards_and_rulesets_as_the_server_does(visit):
    sumo = GAMES["sumo"]
    rulesets = [sumo.ruleset(random_ruleset_with_clauses(seed)) for seed in range(40)]
    cards = [card for ruleset in rulesets for card in ruleset["moves"] + ruleset["extras"]]
    cards.append({"effect": {"bonus": list(range(9))}})
    names = ["tuned+overtime+deal=4,5+edge_loses=yes", "mine+no-judges", "a=b"]
    script = """async ({ cards, names }) => {
      const { effectOf } = await ownModule("games/sumo/effects.js");
      const { rulesetTitle } = await ownModule("boards/names.js");
      return [cards.map(effectOf), names.map((name) => rulesetTitle({ id: "sumo" }, name))];
    }"""
    told = in_both_languages(visit, script, [{"cards": cards, "names": names}])
    for lang, (effects, titles) in zip(("en", "it"), told, strict=True):
        words = words_for("sumo", lang)
        assert titles == [words.ruleset_title(name) for name in names]
        pairs = [
            (effect_text(words, card), on_page)
            for card, on_page in zip(cards, effects, strict=True)
        ]
        assert sum(bool(ours) for ours, _ in pairs) > 200
        assert [pair for pair in pairs if pair[0] not in ("", pair[1])] == []
