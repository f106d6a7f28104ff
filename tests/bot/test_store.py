import asyncio
import re
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, event, inspect, make_url, text

from bot.clock import utc_now
from bot.service import tidy
from bot.settings import Settings
from bot.store import backups, inbox, schema
from bot.store.database import Database
from bot.store.schema import METADATA, alembic_config, open_database
from bot.store.tables.school import Person
from bot.store.tables.work import Answer
from engine.errors import SetupError

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"

def upgrade():
    with op.batch_alter_table("people") as people:  # On SQLite, this replaces the table.
        people.alter_column("menu", nullable=True)
        people.add_column(sa.Column("nickname", sa.Text()))
    {more}
"""


async def open_and_close(url, *, create=True):
    async with open_database(url, create=create):
        pass


async def columns_of_people(url):
    async with open_database(url, create=False) as database, database.read() as session:
        return (await session.execute(text("SELECT * FROM people"))).keys()


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Installs a later release, which has one more migration."""
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    head = max(folder.glob("versions/*.py")).name[:4]

    def install(more=""):
        (folder / "versions" / "9000.py").write_text(NEXT_MIGRATION.format(head=head, more=more))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


@pytest.fixture
async def answered(school):
    (learner,) = await school.rivers_lesson(1)
    await learner.take("floats", "spoon")
    return learner


async def test_the_migrations_match_the_tables(database_url):
    async with open_database(database_url, create=True) as database, database.write() as session:
        # Raises if another migration would be needed.
        await session.run_sync(lambda sync: command.check(alembic_config(sync.connection())))


def test_each_migration_is_named_for_its_place_in_the_order():
    scripts = list(ScriptDirectory(schema.MIGRATIONS).walk_revisions())
    names = sorted((file.name for file in schema.MIGRATIONS.glob("versions/*.py")), reverse=True)
    assert [script.revision for script in scripts] == [name[:4] for name in names]


def test_the_migrations_match_in_what_alembic_does_not_compare():
    def details(build):
        engine = create_engine("sqlite://")
        with engine.begin() as connection:
            build(connection)
            made = connection.execute(text("SELECT type, name, sql FROM sqlite_master")).all()
            keys = inspect(connection).get_multi_pk_constraint(filter_names=[*METADATA.tables])
        engine.dispose()
        indexes = {sql for kind, _, sql in made if kind == "index"}  # with their conditions
        return keys, indexes, {name for _, name, sql in made if "AUTOINCREMENT" in (sql or "")}

    assert details(lambda it: schema.upgrade(it, "head")) == details(METADATA.create_all)


@pytest.mark.sqlite
async def test_finding_what_waits_reads_no_handled_entry(database_url):
    statements, now = {}, utc_now()

    def note(_connection, _cursor, statement, values, *_):
        if statement.startswith("SELECT") and "FROM inbox" in statement:
            statements[statement] = values

    async with open_database(database_url, create=True) as database, database.read() as session:
        event.listen(session.get_bind(), "before_cursor_execute", note)
        await inbox.claim_updates(session, now)
        await inbox.claim_from(session, [1])
        await inbox.due_events(session, now, now)
        await inbox.any_update_waits(session)
        await inbox.backlog(session)
    with closing(sqlite3.connect(database.file)) as plain:
        plans = [
            plain.execute(f"EXPLAIN QUERY PLAN {s}", v).fetchall() for s, v in statements.items()
        ]
    steps = [step for plan in plans for *_, step in plan if " inbox" in step]
    assert len(steps) >= 5
    assert [s for s in steps if not re.search("ix_inbox_(updates|events)|rowid=", s)] == []


@pytest.mark.parametrize("create", [True, False])
async def test_a_newer_schema_is_refused(database_url, create):
    async with open_database(database_url, create=True) as database, database.write() as session:
        await session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer clozebot"):
        await open_and_close(database_url, create=create)


async def test_a_lesson_goes_on_after_a_migration(school, answered, release):
    await school.stop()
    release()
    with pytest.raises(SetupError, match="older clozebot"):
        await open_and_close(school.database_url, create=False)
    await school.start()
    assert "nickname" in await columns_of_people(school.database_url)
    assert await school.count(Answer) == 2
    assert "Once more" in (await answered.answer("gills")).text
    await answered.say("/forget")
    await answered.tap("Yes")
    assert await school.count(Answer) == 0  # The foreign keys are on again.


async def test_a_failed_migration_changes_nothing(school, answered, release, monkeypatch):
    await school.stop()
    shipped = schema.MIGRATIONS
    release("op.execute('SELECT nothing_of_the_kind')")
    with pytest.raises(SetupError, match="nothing_of_the_kind"):
        await open_and_close(school.database_url)
    monkeypatch.setattr(schema, "MIGRATIONS", shipped)
    await school.start()
    assert "nickname" not in await columns_of_people(school.database_url)
    assert await school.count(Answer) == 2


@pytest.mark.sqlite
async def test_sqlite_is_backed_up_before_a_migration(school, answered, release, tmp_path):
    await school.restart()
    assert not [*tmp_path.glob("*.backup")]
    release("op.execute('DELETE FROM answers')")
    with pytest.raises(SetupError, match="Another clozebot is running"):
        await open_and_close(school.database_url)
    await school.restart()
    (backup,) = tmp_path.glob("*.backup")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    await backups.restore(backup, f"sqlite:///{tmp_path / 'before.db'}")
    with closing(sqlite3.connect(tmp_path / "before.db")) as before:
        assert before.execute("SELECT response FROM answers").fetchall() == [
            ("floats",),
            ("spoon",),
        ]


@pytest.mark.sqlite
async def test_a_migration_that_orphans_rows_is_undone(school, answered, release):
    await school.stop()
    release("op.execute('DELETE FROM people')")
    with pytest.raises(SetupError, match="refers to none in people"):
        await open_and_close(school.database_url)


@pytest.mark.postgresql
async def test_bots_that_start_together_migrate_once(machine):
    starts = [await machine.start("run", "--no-worker") for _ in range(3)]
    await machine.logged("is running", times=3)
    assert [bot.returncode for bot in starts] == [None] * 3
    await asyncio.gather(*map(machine.stop, starts))
    assert "Traceback" not in machine.log.read_text()


@pytest.mark.postgresql
@pytest.mark.parametrize(
    ("change", "cause"),
    [({"password": "not-the-one"}, "password"), ({"database": "absent"}, "does not exist")],
)
async def test_a_server_that_refuses_is_explained_in_a_line(database_url, change, cause):
    url = make_url(database_url).set(**change).render_as_string(hide_password=False)
    with pytest.raises(SetupError, match=f"cannot be opened: .*{cause}") as refusal:
        await open_and_close(url)
    assert "not-the-one" not in str(refusal.value)


@pytest.mark.postgresql
async def test_a_url_as_hosting_services_write_it_works(database_url):
    address = make_url(database_url).set(drivername="postgres", query={"sslmode": "prefer"})
    await open_and_close(address.render_as_string(hide_password=False))
    assert "zone" in await columns_of_people(database_url)


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("postgresql+psycopg2://me:secret@db/school?password=secret", "postgresql://db/school"),
        ("postgresql://me:p@secret@db/school", "PostgreSQL"),
        ("sqlite+pysqlite:///~/bot.db", str(Path.home() / "bot.db")),
    ],
)
def test_any_drivers_url_is_taken_and_named_without_its_password(url, name):
    assert Database(url).name == name


def test_an_option_that_only_other_drivers_have_is_named():
    with pytest.raises(SetupError, match="take out its option channel_binding"):
        Database("postgresql:///clozebot?channel_binding=require")


async def test_the_files_are_private_to_their_owner(tmp_path):
    folder = tmp_path / "new"
    for _ in ("new", "copied into place"):
        async with open_database(f"sqlite:///{folder / 'bot.db'}", create=True):
            modes = {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}
        assert (stat.S_IMODE(folder.stat().st_mode), modes) == (0o700, {0o600})
        (folder / "bot.db").chmod(0o644)


async def test_tidying_leaves_nothing_erased_in_sqlites_files(tmp_path):
    def traces():
        return sum(b"my own words" in path.read_bytes() for path in tmp_path.iterdir())

    async with open_database(f"sqlite:///{tmp_path / 'bot.db'}", create=True) as database:
        async with database.write() as session:
            session.add(Person(id=1, seen_at=utc_now(), teacher_name="my own words"))
        async with database.write() as session:
            await session.execute(text("DELETE FROM people"))
        assert traces()
        await tidy(database, Settings(), utc_now)
        assert not traces()


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 20)
    with pytest.raises(SetupError, match="not a database"):
        await open_and_close(f"sqlite:///{notes}")
    assert notes.read_text() == "Not a database. " * 20
