import compileall
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from benchmarks.speed import chat, files, judging, questions, records, results, start
from benchmarks.speed.rows import Through, measure
from benchmarks.speed.table import table, tell
from benchmarks.timing import CHECKOUT
from benchmarks.usual import models

# Each runs in a process of its own, so that none gains from what another has looked up.
GROUPS = (
    start.rows, questions.quiz, questions.long_quiz, questions.options, questions.ranking,
    questions.card_choices, judging.rows, files.rows, results.rows, records.rows, chat.rows,
)  # fmt: skip


@click.command()
@click.argument("picks", metavar="[NAME]...", nargs=-1)
@click.option("--list", "only_names", is_flag=True, help="Print the rows' names, and time nothing.")
@click.option("--processor", is_flag=True, help="Show processor time, as on a busy machine.")
def main(picks: tuple[str, ...], only_names: bool, processor: bool) -> None:
    """Time each feature beside the usual way of doing its job, and print a Markdown table.

    A NAME picks the rows whose names hold all its words: xlsx, or "quiz chat".
    """
    picked = {group: [row for row in group(Path()) if row.is_picked(picks)] for group in GROUPS}
    names = [row.name for rows in picked.values() for row in rows]
    if not names:
        raise click.UsageError("No row has such a name. --list shows them.")
    if only_names:
        click.echo("\n".join(names))
        return
    for package in ("bot", "engine", "migrations", "benchmarks"):
        compileall.compile_dir(CHECKOUT / package, quiet=2)  # As installing a wheel does.
    baselines = " ".join(row.usual_name for rows in picked.values() for row in rows)
    if questions.FILL_MASK in baselines or judging.BERT_PASS in baselines:
        models.checkpoint()  # So that no timed run downloads it.
    measured, clock = [], "processor" if processor else "seconds"
    fresh = multiprocessing.get_context("spawn")
    for group in filter(picked.get, GROUPS):
        with ProcessPoolExecutor(1, fresh) as process:
            measured += process.submit(measure, group, picks, partial(tell, names, clock)).result()
    jobs = [row.job for row in measured]
    measured.sort(key=lambda row: (jobs.index(row.job), list(Through).index(row.through)))
    click.echo("\n".join(table(measured, clock)))
    if failed := [row.name for row in measured if not row.costs]:
        raise click.ClickException(f"These rows failed: {'; '.join(failed)}.")


main()
