"""Exports and backups of a database, as commands."""

import asyncio
import sqlite3
from contextlib import closing
from functools import cache, partial

from benchmarks import school
from benchmarks.speed.rows import Row, Through, as_command, as_script
from benchmarks.usual import results as usual

ANSWERS, LEARNERS = 10_000, 50
OPTIONS_AN_ITEM = 1 + len(school.WRONG)


def _data_lines(output):
    return output.count(b"\n") - 1


def rows(folder):
    copy = folder / "copy.db"

    @cache
    def database(answers):
        file = folder / f"{answers}.db"
        asyncio.run(school.open_work(f"sqlite:///{file}", 0, answers=answers, learners=LEARNERS))
        return file

    def using(file):
        return {"CLOZEBOT_DATABASE_URL": f"sqlite:///{file}"}

    def clozebot(*arguments, amount):
        return as_command(lambda _: arguments, amount, settings=lambda size: using(database(size)))

    def answers_copied(_):
        with closing(sqlite3.connect(copy)) as connection:
            (answers,) = connection.execute("SELECT count(*) FROM answers").fetchone()
        for file in folder.glob(f"{copy.name}*"):
            file.unlink()
        return answers

    def answers_behind_options(output):
        return _data_lines(output) // OPTIONS_AN_ITEM * LEARNERS

    row = partial(Row, through=Through.COMMAND, size=ANSWERS, unit="answers")
    for table, script, amount in (
        ("answers", usual.answers_script, _data_lines),
        ("options", usual.options_script, answers_behind_options),
    ):
        yield row(
            f"Export {table}",
            ours=clozebot("export", table, amount=amount),
            usual=as_script(script, lambda size: [database(size)], amount),
            usual_name="pandas",
        )
    copying = as_script(usual.copy_script, lambda size: (database(size), copy), answers_copied)
    row = partial(row, usual=copying, usual_name="sqlite3's backup")
    yield row("Backup", ours=clozebot("backup", copy, amount=answers_copied))
    restoring = as_command(
        lambda size: ("restore", database(size)), answers_copied, settings=lambda _: using(copy)
    )
    yield row("Restore", ours=restoring)
