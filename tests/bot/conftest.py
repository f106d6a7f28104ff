import logging
import os
from pathlib import Path

import pytest
from sqlalchemy import make_url, text

# Imported in mid-test, it would stall the bot until its PostgreSQL connections time out.
import bot.jobs.worker  # noqa: F401
from bot.demo.api import LocalBotApi
from bot.store.database import Database
from tests.bot.machine import Machine
from tests.bot.school import MovableClock, School
from tests.spec import check_calls

SPEC = Path(__file__).parents[3] / "shared" / "telegram" / "bot-api-10.0.json"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m "database and not sqlite"` selects the tests that are worth running on PostgreSQL too."""
    for item in items:
        if "database_url" in item.fixturenames:
            item.add_marker("database")


@pytest.fixture
def rate_limits():
    return False


@pytest.fixture
def clock():
    return MovableClock()


@pytest.fixture
async def api(rate_limits, clock):
    async with LocalBotApi(rate_limits=rate_limits, clock=lambda: clock().timestamp()) as api:
        yield api
    if SPEC.exists():
        check_calls(api.calls, SPEC)


@pytest.fixture
async def database_url(tmp_path, request):
    """SQLite, or the PostgreSQL database that CLOZEBOT_TEST_POSTGRESQL names, which is emptied."""
    url = os.environ.get("CLOZEBOT_TEST_POSTGRESQL")
    if not url and request.node.get_closest_marker("postgresql"):
        pytest.skip("needs PostgreSQL: `make test-postgresql`")
    if not url or request.node.get_closest_marker("sqlite"):
        return f"sqlite+aiosqlite:///{tmp_path / 'bot.db'}"
    # asyncpg logs an error if a bot is stopped just as it asks the server about TLS.
    url = make_url(url).update_query_dict({"sslmode": "disable"}).render_as_string(False)
    database = Database(url)
    async with database.write() as session:
        await session.execute(text("DROP SCHEMA public CASCADE"))
        await session.execute(text("CREATE SCHEMA public"))
    await database.aclose()
    return url


@pytest.fixture
def expected_complaints():
    """Phrases that a test expects in the log. Any other warning, such as a refused call, fails."""
    return []


@pytest.fixture
async def school(api, clock, rate_limits, database_url, caplog, expected_complaints):
    if not rate_limits:
        clock.stop()
    school = School(api, database_url, clock)
    await school.start()
    yield school
    await school.stop()
    complaints = [
        logging.Formatter().format(record)
        for record in caplog.get_records("call")
        if record.levelno >= logging.WARNING
    ]
    assert [c for c in complaints if not any(phrase in c for phrase in expected_complaints)] == []


@pytest.fixture
def teacher(school):
    return school.teacher


@pytest.fixture
async def machine(api, database_url, tmp_path):
    machine = Machine(api, database_url, tmp_path)
    yield machine
    for process in machine.started:
        if process.returncode is None:
            process.kill()
        await process.communicate()
    assert api.token not in machine.log.read_text()
