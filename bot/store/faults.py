"""Tell a database that is away or full from a statement that it will always refuse."""

import errno
import sqlite3

from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as NoFreeConnection

_SQLITE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PROTOCOL,
}
# Connection, standby, silence, deadlock, resources, locks, shutdown, input and output.
_POSTGRESQL = ("08", "25006", "25P03", "40", "53", "55", "57", "58")


def will_pass(error: BaseException | None) -> bool:
    """Follows the chain, as a failed rollback hides the fault that caused it."""
    if error is None:
        return False
    if isinstance(error, BaseExceptionGroup):
        return all(map(will_pass, error.exceptions))
    return (
        isinstance(error, ConnectionError | NoFreeConnection)
        or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT))
        or (isinstance(error, DBAPIError) and error.connection_invalidated)
        or getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE
        or (getattr(error, "sqlstate", None) or "").startswith(_POSTGRESQL)
        or will_pass(error.__cause__ or error.__context__)
    )
