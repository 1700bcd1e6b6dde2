"""A run in the local pool, under a progress bar on standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.text import Text

from tachiai_cli.lab.duel_text import fault_lines
from tachiai_lab.runner.plan import Plan
from tachiai_lab.runner.pool import run_chunks
from tachiai_shared.games import Json


class Run:
    def __init__(self, plan: Plan, jobs: int | None, move_time: float) -> None:
        self._plan, self._jobs, self._move_time = plan, jobs, move_time
        self._failed: set[str] = set()
        console = Console(stderr=True)
        self._progress = Progress(
            BarColumn(bar_width=24),
            TextColumn("{task.completed}/{task.total} games"),
            TimeRemainingColumn(),
            TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            redirect_stdout=False,
            speed_estimate_period=600,
            disable=not console.is_terminal,
        )
        self._task = self._progress.add_task("", total=plan.total_games)

    def report(self) -> Json:
        """Plays every stage of the plan, and returns its report."""
        while True:
            with self.results() as found:
                results = list(found)
            if not (following := self._plan.next_stage(results)):
                return self._plan.report(results)
            self._plan = following

    @contextmanager
    def results(
        self, so_far: Callable[[], list[str]] = list, records: bool = False
    ) -> Iterator[Iterator[Json]]:
        """Gives the chunks' results in order, until the block is left. Ctrl-C prints `so_far`."""
        chunks = run_chunks(self._plan, self._jobs, self._move_time, records)
        try:
            with self._progress, closing(chunks):
                yield self._counted(chunks)
        except KeyboardInterrupt:
            if lines := so_far():
                print("Stopped early.", *lines, sep="\n", file=sys.stderr)
            raise

    def show(self, status: str, fault: Json | None) -> None:
        """Shows the status beside the bar, and above it the fault if it is its bot's first."""
        self._progress.update(self._task, description=status)
        if fault and fault["bot"] not in self._failed:
            self._failed.add(fault["bot"])
            self._progress.console.print(Text("\n".join(fault_lines(fault))), soft_wrap=True)

    def _counted(self, results: Iterable[Json]) -> Iterator[Json]:
        for number, result in enumerate(results):
            self._progress.advance(self._task, self._plan.games_in_chunk(number))
            yield result
