"""What the tests at a phone's size share: rulesets that are easy to steer, and gestures."""

from playwright.sync_api import expect

from tests.web.visitor import AS_IT_COMES, centre_of

PLACES = """() => [...document.querySelectorAll(
  ".scoreboard, .answers, .tagging, .pile, .sumo-hand > *")]
  .map((it) => it.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x, y, width, height].map(Math.round))
"""


def sumo_rules(*extras):
    """Every move parries every other, and each bout takes several attacks."""
    moves = [{"name": "oshi", "colours": ["red"], "copies": 40, "impetus": 1, "effect": {}}]
    return {"extends": "standard", "moves": moves, "extras": list(extras)}


WITH_STRATAGEMS = sumo_rules(
    {"name": "steal", "kind": "stratagem", "copies": 8, "effect": {"steal": True}}
)


def seated(visit, player, match, **options):
    return visit(f"matches/{match['id']}", player=player, **AS_IT_COMES | options)


def double_tap(visitor, control, between):
    """Two taps 300 ms apart by the page's own clock, however long `between()` really takes."""
    x, y = centre_of(control)
    touch = visitor.context.new_cdp_session(visitor.page)
    began = visitor.page.evaluate("Date.now() / 1000")

    def tap(moment):
        tap = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}], "timestamp": moment}
        touch.send("Input.dispatchTouchEvent", tap)
        touch.send("Input.dispatchTouchEvent", tap | {"type": "touchEnd", "touchPoints": []})

    visitor.page.evaluate("() => { window.taps = 0; onpointerup = () => (taps += 1); }")
    tap(began)
    between()
    tap(began + 0.3)
    visitor.page.wait_for_timeout(500)
    assert visitor.page.evaluate("taps") == 2


def long_press(visitor, control):
    """Keeps a finger on the control until a dialog opens over it, and then lifts it."""
    x, y = centre_of(control)
    dialogs = visitor.find("dialog")
    before = dialogs.count()
    touch = visitor.context.new_cdp_session(visitor.page)
    finger = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    touch.send("Input.dispatchTouchEvent", finger)
    expect(dialogs).to_have_count(before + 1)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
