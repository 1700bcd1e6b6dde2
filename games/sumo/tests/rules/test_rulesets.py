import copy
import json

import pytest

from games.sumo.tests.positions import PASS, SEED, SUMO, custom, decks, extra, fault, move, player
from tachiai_sumo.rules.variants import VARIANTS


def whole(ruleset=None):
    """The ruleset in full, without what is only for display."""
    return SUMO.ruleset_reference({"extends": ruleset or "standard"})


def changed_by(variant):
    before = whole()
    return {key: value for key, value in whole(variant).items() if value != before[key]}


def test_standard_is_the_published_card_list(cases):
    assert whole() | {"name": "standard"} == json.loads((cases / "sumo-standard.json").read_text())


@pytest.mark.parametrize(
    ("variant", "changes"),
    [
        ("external-judge", {"external_judge": True}),
        ("edge-loses", {"edge_loses": True}),
        ("overtime", {"overtime": 2}),
        ("escalation", {"deal": [4, 5, 6, 7], "hand_limit": [5, 6, 7, 8]}),
        ("no-impetus", {"moves": [entry | {"impetus": 1} for entry in whole()["moves"]]}),
        ("no-judges", {"extras": whole()["extras"][:8]}),
    ],
)
def test_a_variant_changes_what_it_says_and_nothing_else(variant, changes):
    assert changed_by(variant) == changes


def test_tuned_is_the_standard_cards_with_its_published_changes():
    assert changed_by("tuned") == changed_by("escalation+edge-loses") | {
        "target": 12,
        "overtime": 1,
    }
    assert SUMO.new(SEED, "tuned+no-judges").view(0)["ruleset"] == "tuned+no-judges"


def test_more_stratagems_doubles_only_the_stratagems():
    copies = [entry["copies"] for entry in changed_by("more-stratagems")["extras"]]
    assert copies == [8, 8, 4, 6, 3, 3, 1, 2, 1, 1, 2]


def test_first_to_four_keeps_every_card_but_none_gives_points():
    ruleset = whole("first-to-four")
    assert (ruleset["target"], ruleset["bout_reward"]) == (4, 1)
    assert decks("first-to-four") == decks()
    effects = [card["effect"] for card in ruleset["moves"] + ruleset["extras"]]
    assert not any(e.get(part) for e in effects for part in ("reputation", "bonus", "withdraw"))


def test_escalation_adds_to_each_bouts_own_entry_up_to_the_largest_hand():
    ruleset = SUMO.ruleset(custom(deal=[2, 1, 1, 1, 3], hand_limit=[8], variants=["escalation"]))
    assert (ruleset["deal"], ruleset["hand_limit"]) == ([2, 2, 3, 4, 6], [8, 9, 10, 10])


def test_only_two_variants_are_not_the_forums():
    assert [v.name for v in VARIANTS.values() if not v.from_forum] == ["edge-loses", "overtime"]
    assert SUMO.rulesets[: 1 + len(VARIANTS)] == ("standard", *VARIANTS)


@pytest.mark.parametrize("name", ["edge-loses+overtime", "standard+edge-loses+overtime"])
def test_variants_stack_under_their_full_name(name):
    assert SUMO.new(SEED, name).view(0)["ruleset"] == "standard+edge-loses+overtime"
    assert changed_by(name) == {"edge_loses": True, "overtime": 2}


def test_any_option_can_be_set_in_place_and_the_name_says_so():
    name = "overtime=3+Hand-Limit=6+target=012+deal=4, 5+edge_loses=true+bout_reward=3,4"
    full = "standard+overtime=3+hand_limit=6+target=12+deal=4,5+edge_loses=yes+bout_reward=3,4"
    assert SUMO.ruleset_reference(name) == SUMO.ruleset_reference(full) == full
    changes = {"overtime": 3, "hand_limit": [6], "target": 12, "deal": [4, 5], "edge_loses": True}
    assert whole(name) == whole() | changes | {"bout_reward": [3, 4], "format": 2}
    assert whole("tuned+edge_loses=no")["edge_loses"] is False


def test_settings_and_variants_apply_in_their_order():
    assert SUMO.ruleset("deal=2+escalation")["deal"] == [2, 3, 4, 5]
    assert SUMO.ruleset(custom(variants=["escalation", "deal=2"]))["deal"] == [2]


def test_variants_apply_after_a_custom_rulesets_own_fields():
    ruleset = SUMO.ruleset(custom(format=1, target=7, overtime=5, variants=["overtime"]))
    assert (ruleset["target"], ruleset["overtime"]) == (7, 2)


@pytest.mark.parametrize("name", SUMO.rulesets)
def test_a_ruleset_reads_back_unchanged_and_its_texts_are_ignored(name):
    shown = SUMO.ruleset(name)
    edited = copy.deepcopy(shown)
    edited["moves"][0]["text"] = "Win the game."
    assert SUMO.ruleset(edited) == shown


@pytest.mark.parametrize("name", ["standard", "Standard ", "overtime", "standard+overtime"])
def test_a_custom_ruleset_cannot_pass_for_a_built_in_one(name):
    reference = SUMO.new(SEED, custom(name=name, target=3)).view(0)["ruleset"]
    assert (reference["name"], reference["target"]) == ("custom", 3)


def test_changing_an_answer_changes_no_later_game():
    SUMO.ruleset()["deal"].append(1)
    SUMO.new(SEED, custom(target=5)).view(0)["ruleset"]["moves"].clear()
    assert SUMO.ruleset()["deal"] == [4]
    assert SUMO.new(SEED, custom(target=5)).view(0)["ruleset"]["moves"] == whole()["moves"]


def test_a_cached_ruleset_does_not_excuse_one_that_only_compares_equal():
    SUMO.ruleset(custom(target=1))
    assert fault(SUMO.ruleset, custom(target=True)).field == "ruleset.target"


def test_an_id_is_the_name_case_folded_with_hyphens():
    judge = extra("Judge", "judge", ban=["GROSSER STOSS"])
    ruleset = custom(moves=[move("Großer Stoß", copies=9)], extras=[judge])
    assert SUMO.ruleset(ruleset)["moves"][0]["id"] == "grosser-stoss"
    state = SUMO.new(SEED, ruleset)
    assert player(state, 0)["hand"] == ["red-grosser-stoss"] * 4
    assert state.legal_actions() == [PASS]


def test_a_cards_text_tells_its_whole_effect():
    ruleset = SUMO.ruleset()
    texts = {card["name"]: card["text"] for card in ruleset["moves"] + ruleset["extras"]}
    assert texts["henka"] == "On a hit, push 2. Lose 1 reputation."
    assert texts["feint"] == "Your opponent discards 1 move at random. Lose 1 reputation."
    assert len(set(texts.values())) == len(texts) - 2  # Two pairs differ only in colour or kind.


@pytest.mark.parametrize(
    ("ruleset", "field", "words"),
    [
        ("standrad", "", '"standard"'),
        ("standard+overtim", "", '"overtime"'),
        ("more-stratagems+" * 5 + "more-stratagems", "", "at most 500"),
        ("overtime+" * 12 + "overtime", "", "At most 12"),
        (7, "", "name or an object"),
        ({"target": 5}, ".bout_reward", "extends"),
        ({"format": 3, "novel": 1}, ".format", "formats 1 to 2"),
        (custom(format=True), ".format", "formats 1 to 2"),
        ("standard+tarjet=5", "", '"target"'),
        ("target=0", "", "target: Must be an integer from 1"),
        ("target=", "", 'not ""'),
        ("target=3,4", "", "not a list"),
        ("deal=4,x", "", 'not "x"'),
        ("edge_loses=maybe", "", "yes or no"),
        ("moves=3", "", "moves"),
        ("deal=" + "4," * 99 + "4+hand_limit=" + "5," * 19 + "5", "", "256"),
        (custom(variants=["overtime=11"]), ".variants.0", "0 to 10"),
        (custom(game="face-to-face"), ".game", "sumo"),
        (custom(extends=custom()), ".extends", "text"),
        (custom(tarjet=5), ".tarjet", '"target"'),
        (custom(target=10**30), ".target", "huge"),
        (custom(name="\ud800"), ".name", "surrogate"),
        (custom(variants=["x"]), ".variants.0", "no-impetus"),
        (custom(max_bouts=101), ".max_bouts", "100"),
        (custom(deal=[]), ".deal", "1 to 100"),
        (custom(hand_limit=[5, 11]), ".hand_limit.1", "10"),
        (custom(moves=[]), ".moves", "1 to 500"),
        (custom(moves=[move("x", ("red", "blue"), 251)], extras=[]), ".moves", "502"),
        (custom(moves=[move("x" * 41)]), ".moves.0.name", "40"),
        (custom(moves=[move("x", ("pink",))]), ".moves.0.colours.0", "pink"),
        (custom(moves=[move("x", impetus=4)]), ".moves.0.impetus", "1 to 3"),
        (custom(moves=[move("x", draw=-1)]), ".moves.0.effect.draw", "0 to 10"),
        (custom(moves=[move("x", steal=True)]), ".moves.0.effect.steal", "a stratagem can"),
        (custom(moves=[move("a b"), move("A-B")]), ".moves.1.name", '"red-a-b"'),
        (custom(extras=[extra("Red Oshi", "judge")]), ".extras.0.name", '"red-oshi"'),
        (custom(extras=[extra("x", "move")]), ".extras.0.kind", "move"),
        (custom(extras=[extra("x", "preparation", exchange=4)]), ".extras.0.effect.exchange", "3"),
        (custom(extras=[extra("x", "judge", ban=["oshy"])]), ".extras.0.effect.ban.0", '"oshy"'),
        (custom(extras=[extra("x", "judge", deal=1)]), ".extras.0.effect.deal", "external_judge"),
        (custom(extras=[extra("x", "judge", deal=6)], external_judge=True), ".hand_limit", "11"),
    ],
)
def test_a_bad_ruleset_is_refused_by_its_field(ruleset, field, words):
    refused = fault(SUMO.ruleset, ruleset)
    assert refused.field == f"ruleset{field}"
    assert words in refused.message
