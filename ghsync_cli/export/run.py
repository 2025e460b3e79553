"""Exports each selection in turn, from one snapshot, with a progress bar."""

from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from ghsync_cli.export.formats import WRITERS
from ghsync_cli.export.selections import Scope, of_stream, of_view
from ghsync_cli.reading import published, snapshot
from ghsync_core.catalogue import STREAMS


def export_files(
    url: str, names: Collection[str], scope: Scope, folder: Path, kind: str, console: Console
) -> Iterator[tuple[Path, int]]:
    """`names` are streams and views. Yields each file, with its row count, once it is whole."""
    with snapshot(url) as db:
        # Read in the index's order: a sort of years of rows would fill the server's disk.
        db.execute("SET LOCAL enable_sort = off")
        for number, name in enumerate(names, 1):
            is_stream = name in STREAMS
            selection = of_stream(db, STREAMS[name], scope) if is_stream else of_view(name, scope)
            path = folder / f"{name}.{kind}"
            with _progress(console) as progress, published(path) as file:
                task = progress.add_task(f"{number}/{len(names)} {name}", total=None)
                if console.is_terminal and selection.counts:
                    counts = (db.execute(each.as_bytes(db)) for each in selection.counts)
                    progress.update(task, total=sum(each.fetchall()[0][0] for each in counts))
                WRITERS[kind](db, selection, file, partial(progress.advance, task))
            yield path, int(progress.tasks[0].completed)


def _progress(console: Console) -> Progress:
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        TextColumn("{task.completed:,.0f} rows"),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
