"""A run in the local pool, under a progress bar on standard error."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.text import Text

from tachiai_cli.lab.duel_text import fault_lines
from tachiai_lab.runner.plans import games_in_chunk, total_games
from tachiai_lab.runner.pool import WorkerLost, chunks_of, run_plans
from tachiai_shared.command_error import FAILED_RUN, CommandError
from tachiai_shared.games import Json


class Run:
    def __init__(self, *plans: Json, done: int = 0) -> None:
        """`done` counts the games of earlier stages."""
        self._plans = plans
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
        self._task = self._progress.add_task("", completed=done, total=sum(map(total_games, plans)))

    @contextmanager
    def results(
        self, jobs: int | None, move_time: float, records: bool = False
    ) -> Iterator[Iterator[Json]]:
        """The chunks' results in order. Leaving the block stops the run."""
        try:
            with self._progress, closing(run_plans(self._plans, jobs, move_time, records)) as found:
                yield self._counted(found)
        except WorkerLost as error:
            raise CommandError(str(error), FAILED_RUN) from None

    def show(self, status: str) -> None:
        self._progress.update(self._task, description=status)

    def warn_once(self, fault: Json | None) -> None:
        """Show the fault, if it is its bot's first."""
        if fault and fault["bot"] not in self._failed:
            self._failed.add(fault["bot"])
            self._progress.console.print(Text("\n".join(fault_lines(fault))), soft_wrap=True)

    def _counted(self, results: Iterator[Json]) -> Iterator[Json]:
        for (place, number), result in zip(chunks_of(self._plans), results, strict=True):
            self._progress.advance(self._task, games_in_chunk(self._plans[place], number))
            yield result
