import stat

import pytest
from alembic import command
from sqlalchemy import text

from bot.store.schema import alembic_config, open_database
from engine.errors import SetupError


async def test_the_migrations_match_the_tables(database_url):
    async with open_database(database_url, create=True) as database, database.write() as session:
        # Raises if another migration would be needed.
        await session.run_sync(lambda sync: command.check(alembic_config(sync)))


async def test_a_newer_schema_is_refused(database_url):
    async with open_database(database_url, create=True) as database, database.write() as session:
        await session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer clozebot"):
        async with open_database(database_url, create=True):
            pass


async def test_the_files_are_private_to_their_owner(tmp_path):
    folder = tmp_path / "new"
    async with open_database(f"sqlite:///{folder / 'bot.db'}", create=True):
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}
    assert modes == {"bot.db": 0o600, "bot.db-wal": 0o600, "bot.db-shm": 0o600}


async def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database. " * 20)
    with pytest.raises(SetupError, match="not a database"):
        async with open_database(f"sqlite:///{notes}", create=True):
            pass
    assert notes.read_text() == "Not a database. " * 20
