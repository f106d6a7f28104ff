"""What all tables share."""

from datetime import UTC, datetime
from enum import Enum as PythonEnum
from typing import Any

from sqlalchemy import JSON, DateTime, Dialect, Enum, ForeignKey, MetaData, Text, TypeDecorator
from sqlalchemy.ext.asyncio import AsyncAttrs
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedColumn, mapped_column

Json = dict[str, Any]

# Buttons and events carry ids, so SQLite must never give a deleted row's id to a new one.
FRESH_IDS = {"sqlite_autoincrement": True}


class UtcTime(TypeDecorator[datetime]):
    """SQLite drops time zones, so times go in as UTC and get their zone back on the way out."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(AsyncAttrs, DeclarativeBase):
    # Named constraints are what lets a later migration alter them on SQLite.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        str: Text,
        datetime: UtcTime,
        Json: JSON(none_as_null=True),
        list[int]: JSON,
        list[str]: JSON,
        list[Any]: JSON,
        PythonEnum: Enum(
            PythonEnum,
            native_enum=False,
            length=32,
            values_callable=lambda members: [member.value for member in members],
        ),
    }


class Numbered(Base):
    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


def part_of(column: str, *, primary_key: bool = False, index: bool = True) -> MappedColumn[Any]:
    """A reference to the row that this one is deleted with."""
    return mapped_column(
        ForeignKey(column, ondelete="CASCADE"), primary_key=primary_key, index=index
    )
