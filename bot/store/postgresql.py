"""How PostgreSQL is opened, so that a process which is gone or frozen does not keep its locks."""

from importlib.util import find_spec

from sqlalchemy import URL, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from engine.errors import SetupError

_OPTIONS = {"ssl", "host", "port", "user", "password", "passfile", "target_session_attrs"}
# A machine that vanishes closes no connection. This way PostgreSQL frees its locks within 20 s.
_KEEPALIVES = {
    "tcp_keepalives_idle": "5",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "20000",
}
LEASED = "clozebot on a lease"
# No time-out of the server's covers a client that falls silent halfway through a statement.
END_FROZEN = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = :name
      AND state = 'active' AND wait_event_type = 'Client'
      AND query_start < now() - make_interval(secs => :seconds)
""").bindparams(name=LEASED)


def engine_for(address: URL, lease_seconds: float) -> AsyncEngine:
    """A transaction that is silent for `lease_seconds` is ended by the server. 0 is never."""
    if not find_spec("asyncpg"):
        raise SetupError("PostgreSQL needs its driver: in clozebot's venv, `pip install asyncpg`.")
    if mode := address.query.get("sslmode"):  # asyncpg takes the same values by another name.
        address = address.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(mode)})
    if unknown := sorted(address.query.keys() - _OPTIONS):
        raise SetupError(
            f"The database's URL cannot be used: take out its option {unknown[0]}, "
            "which asyncpg does not have."
        )
    limit = {"idle_in_transaction_session_timeout": f"{lease_seconds:.0f}s"}
    name = {"application_name": LEASED if lease_seconds else "clozebot"}
    return create_async_engine(
        address.set(drivername="postgresql+asyncpg"),
        hide_parameters=True,
        connect_args={"server_settings": _KEEPALIVES | limit | name},
    )
