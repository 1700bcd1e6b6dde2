from xml.etree import ElementTree

from tachiai_shared.strength.figures import cross_table, trend_chart

ODD = '<b>"&'


def test_the_cross_table_shows_each_duel_from_both_sides_and_names_stay_text():
    duel = {"bots": ["ada", ODD], "wins": 3, "draws": 1, "losses": 0}
    table = ElementTree.fromstring(cross_table([duel], [ODD, "ada", "absent"], "Scores"))
    assert [[" ".join(cell.itertext()).split() for cell in row] for row in table.find("tbody")] == [
        [["1.", ODD], [], ["12%", "½–3½"], []],
        [["2.", "ada"], ["88%", "3½–½"], [], []],
        [["3.", "absent"], [], [], []],
    ]


def run(day, version, elo, flagged=()):
    row = {"bot": "ada", "version": version, "elo": elo, "elo_interval": [elo - 30, elo + 30]}
    regressions = [{"bot": bot} for bot in flagged]
    return {"time": f"2027-01-0{day}T03:00:00Z", "standings": [row], "regressions": regressions}


def test_the_trend_names_each_version_and_marks_the_flagged_run():
    runs = [run(1, "one", 1500), run(2, "one", 1510, ["other"]), run(3, ODD, 1300, ["ada"])]
    chart = ElementTree.fromstring(trend_chart(runs, "ada"))
    assert {"one", ODD, "2027-01-01", "2027-01-03"} <= {text.text for text in chart.iter("text")}
    first, second, third = (dot[-1].get("class") for dot in chart.iter("g"))
    assert first == second != third
    assert trend_chart(runs, "nobody") == ""
