"""`/healthz` and `/metrics`."""

import asyncio
import time
from datetime import timedelta

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.clock import Clock
from bot.store import inbox, outbox
from bot.store.database import Database
from bot.transport import metrics
from bot.transport.retry import failing, is_passing

PATIENCE_SECONDS = 3
# One failed call is ordinary. Failing for so long is not.
FAILING_SECONDS = 5
STUCK_AFTER = timedelta(seconds=30)


async def _look(database: Database, clock: Clock) -> list[str]:
    """Bring the gauges up to date, and name what is wrong."""
    since = time.monotonic() - FAILING_SECONDS
    faults = [f"Failing at {step}." for step, began in failing.items() if began <= since]
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), database.read() as session:
            waiting, oldest = await inbox.backlog(session)
            metrics.INBOX.set(waiting)
            metrics.OUTBOX.set(await outbox.size(session))
    except Exception as error:
        if not is_passing(error):
            raise
        return [*faults, "The database does not answer."]
    if oldest and clock() - oldest > STUCK_AFTER:
        faults.append(f"An update has waited for {(clock() - oldest).total_seconds():.0f} s.")
    return faults


def application(database: Database, clock: Clock) -> web.Application:
    async def health(_: web.Request) -> web.Response:
        faults = await _look(database, clock)
        return web.Response(text="\n".join(faults or ["ok"]) + "\n", status=503 if faults else 200)

    async def figures(_: web.Request) -> web.Response:
        await _look(database, clock)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", figures)])
    return app
