"""What each release stored still opens. `releases/` has a backup by each, as SQL: never edit one.

In each, two learners have typed three cards, the teacher has accepted "the pony", one learner is
in mid-quiz, and an uploaded file waits for the worker.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import backups
from tests.bot.school import School

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.sql"))


@pytest.mark.parametrize("dump", RELEASES, ids=lambda dump: dump.stem)
async def test_a_lesson_goes_on_from_a_releases_backup(dump, api, database_url, clock, tmp_path):
    with closing(sqlite3.connect(backup := tmp_path / "backup.db")) as connection:
        connection.executescript(dump.read_text("utf-8"))
    await backups.restore(backup, database_url)
    clock.stop()
    api.cloud.updates.restart_ids(800_000_000)  # Past those that the backup has seen.
    school = School(api, database_url, clock)
    school.wait(hours=1)
    await school.start()
    try:
        teacher, learner = school.teacher, school.user(2001)
        await teacher.say("/stats Animals")
        assert "Learner 1: 3 of 3" in (await teacher.tap("Learners")).text

        assert "Fish breathe" in (await learner.say("hello")).text
        await learner.answer("gills")
        assert "spoon: 1 (100%)" in (await teacher.say("/stats Rivers")).text

        school.start_worker()
        await school.settle()
        assert "grün" in teacher.last.text
    finally:
        await school.stop()
