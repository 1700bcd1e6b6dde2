"""The page on which Sumo is played: the ring between the players, and a track for each score."""

from typing import Final

from tachiai_lab.printing.lettering import BOLD, REGULAR, Paragraph, fitted
from tachiai_lab.printing.paper import GREY, MARGIN, Paper
from tachiai_shared.games import Json
from tachiai_shared.words import Words

_RADIUS: Final = 60.0
#: The marker's five places, by their distance from the centre.
_PLACES: Final = {-78.0: "out", -40.0: "edge", 0.0: "centre", 40.0: "edge", 78.0: "out"}
_SPOT: Final = 14.0
#: A longer track would have no room for a coin, so the score is then kept on paper.
_LONGEST_TRACK: Final = 30
_SPACES_IN_A_ROW: Final = 16


def draw_ring(paper: Paper, ruleset: Json, words: Words) -> None:
    """The players sit at the top and at the bottom."""
    x, y = paper.width / 2, paper.height / 2
    paper.circle((x, y), _RADIUS, 3.0)
    for distance, place in _PLACES.items():
        paper.circle((x, y + distance), _SPOT, 0.6)
        label = words(f"print.{place}").upper()
        paper.text((x, y + distance - 2.6), label, BOLD, 12, centred=True)
    width = x - _SPOT - MARGIN - 6
    paper.block(
        (MARGIN, y + _RADIUS + 4), fitted([Paragraph(words("print.ring"))], (9,), width, 30)
    )
    if ruleset["target"] <= _LONGEST_TRACK:
        for top in (y - 126, y + 96):
            _draw_track(paper, top, ruleset["target"], words)
    paper.end_page()


def _draw_track(paper: Paper, top: float, target: int, words: Words) -> None:
    """It goes past the target, since level players fight on."""
    spaces = _SPACES_IN_A_ROW * (1 if target < _SPACES_IN_A_ROW - 3 else 2)
    side = (paper.width - 2 * MARGIN) / _SPACES_IN_A_ROW
    paper.text((MARGIN, top), words("print.track", target=target), REGULAR, 9, GREY)
    for points in range(spaces):
        row, column = divmod(points, _SPACES_IN_A_ROW)
        left, upper = MARGIN + side * column, top + 5.5 + side * row
        weight, font = (0.9, BOLD) if points == target else (0.2, REGULAR)
        paper.frame((left, upper), (side - 1, side - 1), weight)
        paper.text((left + (side - 1) / 2, upper + 2.6), str(points), font, 11, centred=True)
