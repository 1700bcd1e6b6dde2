"""The guided matches' screens, for the tour."""

from tests.web.lessons import TAUGHT, at_step, take_lesson


def as_a_pupil(visit):
    visitor = visit()
    for game in TAUGHT:
        at_step(visitor.open(f"lessons/{game}"), 0)
        yield f"lesson-{game}", visitor
    take_lesson(visitor)
    yield "lesson-won", visitor
