"""Insert many rows while everyone else waits for the write lock."""

from collections.abc import Sequence
from operator import itemgetter

from sqlalchemy import ColumnDefault, insert
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.sql.compiler import SQLCompiler

from bot.store.base import Json, Numbered


async def insert_many(session: AsyncSession, table: type[Numbered], rows: Sequence[Json]) -> None:
    """Values go to the driver as they are, so they must be texts, numbers, booleans or None.

    SQLAlchemy's work on each row would take several times as long as the database's.
    """
    if not rows:
        return
    await session.flush()
    connection = await session.connection()
    defaults = {
        column.key: column.default.arg if isinstance(column.default, ColumnDefault) else None
        for column in table.__table__.columns
        if not column.primary_key
    }
    statement = insert(table).inline().compile(connection.sync_connection, column_keys=[*defaults])
    assert isinstance(statement, SQLCompiler) and statement.positiontup
    values = itemgetter(*statement.positiontup)
    await connection.exec_driver_sql(str(statement), [values(defaults | row) for row in rows])
