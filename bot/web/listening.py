"""Serve an aiohttp application."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from engine.errors import SetupError

STOPPING_SECONDS = 2


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, prefix: str) -> AsyncIterator[None]:
    """On leaving, requests under way may finish. `prefix` begins the two settings' names."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=STOPPING_SECONDS)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            is_systems = error.errno is not None and error.errno > 0
            cause = os.strerror(error.errno or 0) if is_systems else "no such address here"
            raise SetupError(
                f"Cannot listen on {host}:{port} ({cause}). Change {prefix}_HOST or {prefix}_PORT."
            ) from None
        yield
    finally:
        await runner.cleanup()
