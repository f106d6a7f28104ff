"""Copy a whole database, from SQLite or PostgreSQL to either.

The tables are read from the database and not from the code, so an older schema is copied as it is.
"""

from sqlalchemy import (
    JSON,
    Connection,
    MetaData,
    Table,
    Text,
    cast,
    column,
    delete,
    func,
    insert,
    select,
    table,
)

from bot.store.schema import check_references, upgrade

ROWS_AT_ONCE = 2000
FILES_AT_ONCE = 5  # for tables with a column of bytes, each of which may hold 20 MB

_SQLITE_SEQUENCES = table("sqlite_sequence", column("name"), column("seq"))


def _copy_rows(source: Connection, target: Connection, each: Table) -> int:
    # JSON goes as text. Parsed and written again, its null and SQL's NULL would become one.
    columns = [cast(c, Text) if isinstance(c.type, JSON) else c for c in each.columns]
    untyped = (column(c.name, None if isinstance(c.type, JSON) else c.type) for c in each.columns)
    statement, names = insert(table(each.name, *untyped)), each.columns.keys()
    has_files = any(c.type.python_type is bytes for c in columns)
    at_once = FILES_AT_ONCE if has_files else ROWS_AT_ONCE
    query, copied = select(*columns).order_by(*each.primary_key), 0
    if source.dialect.name == target.dialect.name == "sqlite":
        # No value needs converting then, and SQLAlchemy's work on each is most of the time.
        for part in source.exec_driver_sql(str(query.compile(source))).partitions(at_once):
            target.exec_driver_sql(str(statement.compile(target)), [*map(tuple, part)])
            copied += len(part)
        return copied
    for part in source.execute(query, execution_options={"yield_per": at_once}).partitions():
        target.execute(statement, [dict(zip(names, row, strict=True)) for row in part])
        copied += len(part)
    return copied


def _copy_sequence(source: Connection, target: Connection, each: Table) -> None:
    """Buttons in chats carry ids, so those of deleted rows must stay used up."""
    key = each.autoincrement_column
    if key is None:
        return
    sequence = func.pg_get_serial_sequence(each.name, key.name)
    is_its_row = _SQLITE_SEQUENCES.c.name == each.name
    if source.dialect.name == "sqlite":
        given = source.scalar(select(_SQLITE_SEQUENCES.c.seq).where(is_its_row))
    else:
        given = source.scalar(select(func.pg_sequence_last_value(sequence)))
    # SQLite keeps no count for a table whose ids may be used again.
    last = max(given or 0, source.scalar(select(func.max(key))) or 0)
    if last and target.dialect.name == "postgresql":
        target.execute(select(func.setval(sequence, last)))
    elif given:
        target.execute(delete(_SQLITE_SEQUENCES).where(is_its_row))
        target.execute(insert(_SQLITE_SEQUENCES).values(name=each.name, seq=last))


def copy_database(source: Connection, target: Connection, revision: str) -> int:
    """Fill an empty `target` from a `source` that is at `revision`. Returns the number of rows."""
    upgrade(target, revision)
    tables = MetaData()
    tables.reflect(target, only=lambda name, _: name != "alembic_version")
    copied = 0
    for each in tables.sorted_tables:
        copied += _copy_rows(source, target, each)
        _copy_sequence(source, target, each)
    check_references(target)
    if target.dialect.name == "postgresql":
        target.exec_driver_sql("ANALYZE")  # Or its first queries are planned for empty tables.
    return copied
