from xml.etree import ElementTree

import pytest

from tachiai_shared.report.charts import Point, Run, bars, history, intervals

TICK = "{:g}".format


def drawn(svg, style):
    return [part for part in ElementTree.fromstring(svg).iter() if part.get("class") == style]


def test_a_dot_its_interval_and_the_mark_stand_at_their_values_on_the_axis():
    svg = intervals("Wins", [("a", [Point(20, (10, 40), "20")])], TICK, 0)
    at = {tick.text: tick.get("x") for tick in drawn(svg, "tick")}
    (interval,), (mark,) = drawn(svg, "interval series-0"), drawn(svg, "mark")
    assert interval.get("points").split()[::2] == [at["10"], at["40"]]
    assert mark.get("points").split()[0] == at["0"]
    assert drawn(svg, "series-0")[0].get("d").startswith(f"M{at['20']} ")


@pytest.mark.parametrize(
    ("value", "interval"),
    [(None, None), (0, (0, 0)), (-3, None), (0.5, (0.4999, 0.5001)), (9e3, (-1e4, 4e4))],
)
def test_any_figures_get_an_axis_of_a_few_different_numbers(value, interval):
    svg = intervals("Wins", [("a", [Point(value, interval, "")])], TICK, None)
    ticks = [tick.text for tick in drawn(svg, "tick")]
    assert 2 <= len(set(ticks)) == len(ticks) <= 6


def test_each_chart_tells_its_figures_to_a_screen_reader():
    label, point = "<a\x00>", Point(0, (0, 0), "none")
    for svg in (
        intervals("Wins", [(label, [point])], TICK, None),
        bars("Wins", [(label, point)]),
        history("Wins", [Run(label, point)], TICK),
    ):
        assert ElementTree.fromstring(svg).get("aria-label") == "Wins. <a\ufffd>: none"
