"""Takes a lesson as a newcomer would: by what the page marks, and nothing else."""

from playwright.sync_api import expect

from tachiai_shared.games.registry import GAMES
from tachiai_web.files import page_files

HINT = "[data-marks~=hint]"
TAUGHT = [id for id in GAMES if f"games/{id}/lesson/script.js" in page_files()]


def at_step(visitor, step):
    asks = f":is(:has({HINT}), :has(.coach button), :has(.result))"
    expect(visitor.find(f".lesson[data-step='{step}']{asks}")).to_be_visible()


def take_step(visitor, step):
    """Presses Next, or the marked card and then any other mark. Returns the number of presses."""
    selectors = (".coach button", f"{HINT}[data-card]", f"{HINT}:not([data-card])")
    present = [it for it in selectors if visitor.find(it).count()]
    for selector in present:
        visitor.press(visitor.find(selector))
    at_step(visitor, step + 1)
    return len(present)


def take_lesson(visitor, look=lambda step: None, start=0, until=None):
    """Calls `look` at each step, and at the end. Returns the number of presses."""
    step, presses = start, 0
    at_step(visitor, step)
    while True:
        look(step)
        if step == until or visitor.find(".result").count():
            return presses
        presses += take_step(visitor, step)
        step += 1
