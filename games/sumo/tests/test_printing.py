"""The PDF, read back with another library."""

from collections import Counter
from io import BytesIO

import pytest
from pypdf import PdfReader

from games.sumo.tests.positions import SUMO, clause, custom, extra, fault, move, with_clauses
from tachiai_lab.printing.lettering import BOLD, REGULAR, Paragraph, fitted, width_of
from tachiai_shared.games.registry import GAMES
from tachiai_shared.sheets import PAPERS, export
from tachiai_shared.words import words_for
from tachiai_sumo.sheets.part import SHEETS
from tachiai_sumo.training.random_rulesets import random_ruleset_with_clauses

MM = 72 / 25.4


def pages_of(ruleset, *options):
    return PdfReader(BytesIO(export(SUMO, ruleset, "pdf", *options))).pages


def squeezed(text):
    return "".join(text.split())


def operands(page, operator):
    return [given for given, found in page.get_contents().operations if found == operator]


def cards_on(pages):
    """The text of each card, without its spaces."""
    return [
        squeezed(page.extract_xform_text(page["/Resources"]["/XObject"][name]))
        for page in pages
        for (name,) in operands(page, b"Do")
    ]


@pytest.mark.parametrize(
    ("ruleset", "lang"),
    [("tuned+external-judge", "it"), (random_ruleset_with_clauses(0), "en")],
    ids=["tuned", "clauses"],
)
def test_every_copy_of_every_card_is_printed_with_its_colour_name_and_text(ruleset, lang):
    whole, words = SUMO.ruleset(ruleset), words_for("sumo", lang)
    wanted = Counter()
    for card in whole["moves"] + whole["extras"]:
        impetus = f"{words('impetus')} {card['impetus']}" if "impetus" in card else ""
        for sort in [f"colour.{c}" for c in card.get("colours", [])] or [f"kind.{card['kind']}"]:
            told = (
                words(sort).upper(),
                words.card_name(card["name"]),
                impetus,
                words.card_text(card),
            )
            wanted[squeezed("".join(told))] += card["copies"]
    printed = [
        text.lstrip("▲●■✦").partition("Sumo!")[0] for text in cards_on(pages_of(ruleset, lang))
    ]
    assert Counter(printed) == wanted


@pytest.mark.parametrize("paper", PAPERS)
def test_cards_are_63_by_88_mm_between_their_cut_marks(paper):
    page = pages_of("standard", "en", paper)[2]
    width, height = (float(side) / MM for side in page.mediabox[2:])
    assert (width, height) == pytest.approx({"a4": (210, 297), "letter": (215.9, 279.4)}[paper])
    shifts = [(round(x / MM, 1), round(-y / MM, 1)) for *_, x, y in operands(page, b"cm")[1:]]
    left, top = shifts[0]
    xs, ys = [left + 63 * n for n in range(4)], [top + 88 * n for n in range(4)]
    assert [number for shift in shifts for number in shift] == pytest.approx(
        [number for y in ys[:3] for x in xs[:3] for number in (x, y)], abs=0.11
    )
    ends = [(x / MM, height - y / MM) for x, y in operands(page, b"l")]
    assert all(0 < x < width and 0 < y < height for x, y in ends)
    assert sorted(x for x, y in ends if y < top - 5) == pytest.approx(xs, abs=0.11)
    assert sorted(y for x, y in ends if x < left - 5) == pytest.approx(ys, abs=0.11)


def test_the_first_page_has_all_the_rules_of_this_ruleset_and_the_second_has_the_ring():
    long = [1, 7] * 50
    ruleset = random_ruleset_with_clauses(0) | {"deal": long, "hand_limit": long}
    ruleset |= {"bout_reward": [999, 1000] * 50, "variants": ["overtime=3", "edge-loses"]}
    rules, ring = (squeezed(page.extract_text()) for page in pages_of(ruleset, "it", "letter")[:2])
    paragraphs = words_for("sumo", "it").rules(SUMO.ruleset(ruleset))
    assert squeezed("".join(heading + text for heading, text in paragraphs)) in rules
    assert "ognunopesca3mosse" in rules
    assert "FUORIBORDOCENTROBORDOFUORI" in ring


def test_long_names_and_accents_are_intact():
    names = ["W" * 40, "Perché più giù è già così: Ōzeki Großer", "Толчок Ωθηση", "<b>(x)\\"]
    pages = pages_of(custom(moves=[move(name) for name in [*names, "e\u0301"]], extras=[]))
    for name, card in zip([*names, "é"], cards_on(pages), strict=True):
        assert squeezed(name) in card
    assert len(pages) == 3


def test_what_a_card_cannot_show_is_told_on_a_last_page():
    effect = {"draw": 2, "discard": 2, "peek": 2, "reputation": -2, "push": -1}
    wordy = with_clauses(move("wordy"), *[clause("parried", "opponent_edge", **effect)] * 4)
    names = [f"move number {number}" for number in range(60)]
    judge = extra("judge", "judge", ban=names)
    moves = [wordy | {"flavour": "Told in full"}, *map(move, names)]
    ruleset = SUMO.ruleset(custom(moves=moves, extras=[judge]))
    pages = pages_of(ruleset)
    notes = squeezed(pages[-1].extract_text())
    assert "“Toldinfull”" in notes
    for card in (ruleset["moves"][0], ruleset["extras"][0]):
        assert squeezed(card["text"]) in notes


@pytest.mark.parametrize("flavour", ["Più forte del vento", "ქარი", "W" * 200])
def test_flavour_is_printed_after_the_cards_rules(flavour):
    (card,) = cards_on(pages_of(custom(moves=[move("a") | {"flavour": flavour}], extras=[])))
    assert f"push1.“{squeezed(flavour)}”" in card


def test_the_sample_of_names_is_refused_with_the_letters_that_cannot_be_printed(cases):
    ruleset, _ = SHEETS.read((cases / "sheets" / "names.csv").read_bytes(), "names.csv")
    assert fault(export, SUMO, ruleset, "pdf").message.startswith(
        "These letters cannot be printed: 押, し, 出, 寄, り, 切, 行, 司. "
        'They are in the name or the words of "押し出し", "寄り切り", "行司".'
    )


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"name": "相撲"}, "相, 撲. "),
        ({"moves": [move("שלום")]}, "ש, ל, ו, ם. "),
        ({"moves": [move("a\x1b")]}, "U+001B. "),
        ({"moves": [move("a") | {"flavour": "Go 💥"}]}, "💥. "),
    ],
)
def test_no_text_is_printed_with_a_letter_missing(changes, says):
    ruleset = custom(moves=[move("a")], extras=[]) | changes
    assert f"non si possono stampare: {says}" in fault(export, SUMO, ruleset, "pdf", "it").message


def test_what_has_no_ink_is_left_out():
    (card,) = cards_on(pages_of(custom(moves=[move("Đẩy\xad\nngã ♥\ufe0f")], extras=[])))
    assert "Đẩyngã♥Impetus" in card


@pytest.mark.parametrize("font", [REGULAR, BOLD])
def test_fitted_text_stays_in_its_box(font):
    for count in range(1, 400, 13):
        block = fitted([Paragraph("WWW il 1. " * count + "M" * count, font)], (11, 8, 6), 50, 40)
        assert block.height <= 40
        assert max(width_of(line.text, font, block.size) for line in block.lines) <= 50.5
        assert block.whole == (not block.lines[-1].text.endswith("…"))
    assert not block.whole


def test_what_cannot_be_printed_is_refused_by_name():
    assert fault(export, GAMES["face-to-face"], "standard", "pdf").field == "game"
    assert fault(export, SUMO, "standard", "pdf", "fr").field == "lang"
    assert fault(export, SUMO, "standard", "pdf", "en", "a3").field == "paper"


@pytest.mark.parametrize(("lang", "title"), [("en", "Tag Sumo"), ("it", "Sumo a coppie")])
def test_tag_sumo_prints_sumos_cards_and_its_own_rules_whole(lang, title):
    ruleset, words = "tuned+external-judge", words_for("sumo-tag", lang)
    pages = PdfReader(BytesIO(export(GAMES["sumo-tag"], ruleset, "pdf", lang))).pages
    first = squeezed(pages[0].extract_text())
    assert first.startswith(squeezed(title))
    assert squeezed(words("rules.tag.tag")) in first
    assert all(squeezed(text) in first for _, text in words.rules(SUMO.ruleset(ruleset)))
    assert len(cards_on(pages)) == len(cards_on(pages_of(ruleset, lang)))
