"""Training's progress on standard error: a bar on a terminal, and a line now and then in a log."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress as bars
from rich.console import Console

from s2s.training.fit import Progress, Watcher


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    console = Console(stderr=True, highlight=False)
    live = console.is_terminal or console.is_jupyter
    columns = bars.BarColumn(20), bars.TaskProgressColumn(), bars.TextColumn("{task.description}")
    with bars.Progress(*columns, console=console, disable=not live) as bar:
        task = bar.add_task("preparing", total=1)

        def watch(progress: Progress) -> None:
            text = f"loss {progress.loss:.3f}  accuracy {progress.accuracy:.1%} (teacher-forced)"
            if (valid_loss := progress.position.curve[-1].valid_loss) is not None:
                text += f"  valid loss {valid_loss:.3f}"
            text += f"  {timedelta(seconds=round(progress.seconds_left))} left"
            bar.update(task, completed=progress.share, description=text)
            if progress.new_point and not live:
                console.print(f"{progress.share:4.0%}  {text}", soft_wrap=True)

        yield watch
