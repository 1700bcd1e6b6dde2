"""Only some tests still import this module."""

from tachiai_lab.duel.plan import duel_plan
from tachiai_lab.playtest.plan import playtest_plan

__all__ = ["duel_plan", "playtest_plan"]
