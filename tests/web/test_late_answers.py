"""On a slow line, an answer that comes late undoes nothing that the designer has done since."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.designers import unfold, upload
from tests.web.players import Player

pytestmark = pytest.mark.slow

SHEET = "kind,name,colours,copies,impetus\nmove,oshi,A B C,{},1\n"


@pytest.fixture
def visitor(server, visit):
    visitor = visit("lab", player=Player(server))
    visitor.sees("Working on: Standard")
    return visitor


def test_a_sheet_stays_refused_when_the_one_before_it_arrives(visitor):
    visitor.excuse("422")
    release = visitor.hold(re.compile("/v1/uploads/u_"))
    with visitor.page.expect_request(re.compile("/v1/uploads/u_")):
        upload(visitor, "good.csv", SHEET.format(9).encode())
    upload(visitor, "bad.csv", SHEET.format("many").encode())
    visitor.page.wait_for_timeout(500)  # Time for the second to overtake the first, if it can.

    release()

    visitor.sees("Working on: good")
    visitor.sees("bad.csv", ".faults")


def test_the_version_that_was_chosen_last_is_the_current_one(visitor):
    upload(visitor, "mine.csv", SHEET.format(9).encode())
    visitor.sees("Working on: mine")
    release = visitor.hold("**/rulesets/tuned")
    visitor.page.reload()
    visitor.page.get_by_role("radio", name=re.compile("^Tuned")).click()
    visitor.page.get_by_role("radio", name=re.compile("^Standard")).click()
    visitor.sees("Working on: Standard")

    with visitor.page.expect_request_finished(lambda it: it.url.endswith("/rulesets/tuned")):
        release()

    visitor.page.wait_for_timeout(500)  # Time for the answer to take effect, if it can.
    visitor.sees("Working on: Standard")


def test_a_goal_that_is_added_while_the_others_are_saved_stays_in_the_form(visitor):
    unfold(visitor, "Change the goals")
    usual = visitor.find(".goal").count()
    visitor.press(visitor.button("Add a goal"))
    release = visitor.hold("**/v1/goals/sumo")
    visitor.press(visitor.button("Save the goals"))
    visitor.press(visitor.button("Add a goal"))

    release()

    expect(visitor.find(".goals li")).to_have_count(usual + 1)
    expect(visitor.find(".goal")).to_have_count(usual + 2)
    visitor.sees("not saved yet")


def test_an_older_count_does_not_replace_a_newer_one(visitor):
    kept = visitor.page.evaluate(
        """async () => {
          const counts = new (await ownModule("lab/on-demand.js")).OnDemand();
          let answer;
          const older = counts.refresh(["key"], () => new Promise((given) => (answer = given)));
          await counts.refresh(["key"], async () => "newer");
          answer("older");
          await older;
          return counts.get(["key"]);
        }"""
    )
    assert kept == "newer"
