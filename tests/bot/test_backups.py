"""`clozebot backup`, `restore` and `move`."""

import asyncio
import sqlite3
import stat
from contextlib import aclosing, closing

import pytest
from sqlalchemy import JSON, Text, cast, select, text

from benchmarks.crowd import Crowd
from benchmarks.school import BotProcess, open_work
from bot.store import backups
from bot.store.database import Database
from bot.store.jobs import Job
from bot.store.schema import METADATA, open_database
from bot.store.tables.material import ItemSet
from bot.store.tables.work import Answer
from engine.errors import SetupError
from tests.bot.school import School, code_in


async def contents(url):
    """Every row, with its JSON as it is stored."""
    async with open_database(url, create=False) as database, database.read() as session:
        found = {}
        for table in METADATA.sorted_tables:
            columns = (cast(c, Text) if isinstance(c.type, JSON) else c for c in table.columns)
            found[table.name] = set(map(tuple, await session.execute(select(*columns))))
        return found


async def lose(url):
    async with aclosing(Database(url)) as database:
        if database.file:
            database.file.unlink()
            return
        async with database.write() as session:
            await session.execute(text("DROP SCHEMA public CASCADE"))
            await session.execute(text("CREATE SCHEMA public"))


async def teach(school):
    """Leave a learner in mid-quiz, a job with its file, and the newest set deleted."""
    learner = await school.join(code_in(await school.teacher.say("/newclass 8a")), "Zoë 🦊")
    await school.add_questions()
    await school.teacher.say("/push Rivers to 8a")
    await learner.take("floats", "spoon")
    await school.teacher.upload("words.csv", bytes(range(256)))
    await school.add_questions("Deleted")
    async with school.database.write() as session:
        await session.delete(await session.get(ItemSet, 2))
    await school.stop()
    return learner


async def go_on(school, learner):
    await school.start()
    assert "Once more" in (await learner.answer("gills")).text
    assert await school.count(Answer) == 3
    await school.add_questions("New")
    async with school.database.read() as session:
        assert await session.scalar(select(ItemSet.id).filter_by(name="New")) == 3
        assert await session.scalar(select(Job.file)) == bytes(range(256))


async def test_a_lesson_goes_on_from_a_restored_backup(school, machine, tmp_path):
    learner = await teach(school)
    before = await contents(school.database_url)
    printed = await machine.run("backup", f"{tmp_path}/my backups/")
    (backup,) = tmp_path.glob("my backups/*")
    assert printed == f"{backup}\n"
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    await machine.run("restore", backup, status=1)
    assert "already holds tables" in machine.log.read_text()
    assert await contents(school.database_url) == before

    await lose(school.database_url)
    saved = backup.read_bytes()
    await machine.run("restore", backup)
    assert [(path, path.read_bytes()) for path in backup.parent.iterdir()] == [(backup, saved)]
    assert await contents(school.database_url) == before
    await go_on(school, learner)


@pytest.mark.sqlite
async def test_a_backup_replaces_a_damaged_database_which_is_kept(school, machine, tmp_path):
    learner, backup = await teach(school), tmp_path / "copy.db"
    await backups.back_up(school.database_url, backup)
    await school.start()
    with pytest.raises(SetupError, match="Stop it first"):
        await backups.replace(backup, school.database_url, school.clock())
    await school.stop()
    (tmp_path / "bot.db").write_bytes(b"damaged")
    (tmp_path / "bot.db-wal").write_bytes(b"its log")
    with pytest.raises(SetupError, match="not a database"):
        await backups.replace(tmp_path / "bot.db-wal", school.database_url, school.clock())
    await machine.run("restore", "--replace", backup)
    kept = sorted(tmp_path.glob("bot.db.replaced-*"))
    assert [path.read_bytes() for path in kept] == [b"damaged", b"its log"]
    await go_on(school, learner)


async def test_a_backup_under_load_is_one_moment(api, database_url, tmp_path):
    work = await open_work(database_url, 40, answers=4000, learners=10)
    async with BotProcess(api, database_url, chat_messages_per_second=1e4, messages_per_second=1e4):
        crowd = Crowd(api, 10, work)
        crowd.begin()
        await crowd.reach(30)
        acknowledged = len(crowd.waits)
        await asyncio.to_thread(asyncio.run, backups.back_up(database_url, tmp_path / "copy.db"))
        await crowd.reach(len(crowd.waits) + 10)
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT count(*) FROM answers").fetchone()[0] >= 4000 + acknowledged
        # An answer and its attempt's next step are committed together.
        ahead = "SELECT 1 FROM answers a JOIN attempts t ON t.id = attempt_id AND a.step >= t.step"
        assert copy.execute(ahead).fetchall() == []
        assert copy.execute("PRAGMA foreign_key_check").fetchall() == []


@pytest.mark.postgresql
async def test_a_school_moves_from_sqlite_to_postgresql(
    api, clock, machine, database_url, tmp_path
):
    old_url = f"sqlite:///{tmp_path / 'old.db'}"
    school = School(api, old_url, clock)
    await school.start()
    await machine.run("move", database_url, database_url=old_url, status=1)
    assert "Stop it first" in machine.log.read_text()
    learner = await teach(school)
    await machine.run("move", database_url, database_url=old_url)
    assert await contents(database_url) == await contents(old_url)
    with pytest.raises(SetupError, match="already holds tables"):
        await backups.move(old_url, database_url)
    school.database_url = database_url
    await go_on(school, learner)
    await school.stop()


@pytest.mark.postgresql
async def test_a_school_goes_from_postgresql_to_sqlite_and_back(school, database_url, tmp_path):
    learner = await teach(school)
    school.database_url = f"sqlite:///{tmp_path / 'between.db'}"
    await backups.back_up(database_url, tmp_path / "copy.db")
    await backups.restore(tmp_path / "copy.db", school.database_url)
    await go_on(school, learner)
    await school.stop()
    await lose(database_url)
    await backups.move(school.database_url, database_url)
    school.database_url = database_url
    await school.start()
    assert "🏁" in (await learner.answer("bridge")).text
    assert await school.count(Answer) == 4


@pytest.mark.postgresql
async def test_a_move_that_fails_leaves_the_target_empty(database_url, tmp_path):
    old_url = f"sqlite:///{tmp_path / 'old.db'}"
    await open_work(old_url, 0, answers=20, learners=1)
    with closing(sqlite3.connect(tmp_path / "old.db", isolation_level=None)) as old:
        old.execute("UPDATE answers SET response = 'secret' || char(0) WHERE id = 20")
        with pytest.raises(SetupError, match="Nothing was copied: invalid byte"):
            await backups.move(old_url, database_url)
        old.execute("DELETE FROM answers WHERE id = 20")
    await backups.move(old_url, database_url)
    assert len((await contents(database_url))["answers"]) == 19


async def test_a_backup_overwrites_nothing_and_needs_a_database(database_url, tmp_path):
    file = tmp_path / "backups" / "copy.db"
    with pytest.raises(SetupError, match="There is no database"):
        await backups.back_up(database_url, file)
    async with open_database(database_url, create=True):
        await backups.back_up(database_url, file)
        with pytest.raises(SetupError, match="exists already"):
            await backups.back_up(database_url, file)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "is no backup"),
        (lambda content: b"name,score\n" * 100, "not a database"),
        (lambda content: content[: len(content) // 2], "malformed"),
        (lambda content: content[:-4096] + bytes(4096), "damaged|malformed"),
        (lambda content: content.replace(b"0001", b"9999"), "newer clozebot"),
    ],
)
async def test_a_spoilt_backup_is_refused_before_anything_is_made(tmp_path, spoil, cause):
    url, file = f"sqlite:///{tmp_path / 'bot.db'}", tmp_path / "copy.db"
    await open_work(url, 1, learners=1)
    await backups.back_up(url, file)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(SetupError, match=cause):
        await backups.restore(file, f"sqlite:///{tmp_path / 'new.db'}")
    assert not (tmp_path / "new.db").exists()
