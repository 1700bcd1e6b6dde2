"""A run in the local pool, under a progress bar on standard error."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.text import Text

from tachiai_bots.lab.plans import games_in_chunk, total_games
from tachiai_bots.lab.pool import WorkerLost, run_chunks
from tachiai_cli.errors import CommandError
from tachiai_shared.games import Json

#: Not 1, which a scheduled job reads as a verdict on its bot.
FAILED_RUN = 3


class Run:
    def __init__(self, plan: Json) -> None:
        self._plan = plan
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
        self._task = self._progress.add_task("", total=total_games(plan))

    @contextmanager
    def results(
        self, jobs: int | None, move_time: float, records: bool = False
    ) -> Iterator[Iterator[Json]]:
        """The chunks' results in order. Leaving the block stops the run."""
        try:
            with self._progress, closing(run_chunks(self._plan, jobs, move_time, records)) as found:
                yield self._counted(found)
        except WorkerLost as error:
            raise CommandError(str(error), FAILED_RUN) from None

    def show(self, status: str) -> None:
        self._progress.update(self._task, description=status)

    def warn(self, text: str) -> None:
        self._progress.console.print(Text(text), soft_wrap=True)

    def _counted(self, results: Iterator[Json]) -> Iterator[Json]:
        for number, result in enumerate(results):
            self._progress.advance(self._task, games_in_chunk(self._plan, number))
            yield result
