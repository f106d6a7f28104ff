"""Sets, their items, and material on its way in."""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.store.base import FRESH_IDS, Json, Numbered, part_of


class Form(StrEnum):
    """How an item is answered."""

    CHOICE = auto()
    CARD = auto()
    TYPED_GAP = auto()


class Remark(StrEnum):
    """Why a teacher took an option out."""

    SWAPPED = auto()
    ALSO_RIGHT = auto()
    TOO_EASY = auto()


class DraftKind(StrEnum):
    TEXT = auto()
    CARDS = auto()
    OWN_CARDS = auto()


class ItemSet(Numbered):
    __tablename__ = "sets"
    __table_args__ = FRESH_IDS

    owner_id: Mapped[int] = part_of("people.id")
    name: Mapped[str]
    personal: Mapped[bool] = mapped_column(default=False)  # for its owner's own practice
    language: Mapped[str | None]
    prompt_language: Mapped[str | None]
    typo_mark: Mapped[float] = mapped_column(default=0.5)
    needs_articles: Mapped[bool] = mapped_column(default=True)
    needs_capitals: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime]
    # Large, and seldom read.
    notes: Mapped[list[Any]] = mapped_column(default=list, deferred=True)
    source: Mapped[Json | None] = mapped_column(deferred=True)  # the text and the order


class Option(Numbered):
    __tablename__ = "options"
    __table_args__ = FRESH_IDS

    item_id: Mapped[int] = part_of("items.id")
    text: Mapped[str]
    is_key: Mapped[bool]
    spare: Mapped[bool]
    origin: Mapped[str]
    remark: Mapped[Remark | None]


class Item(Numbered):
    """One version of a question or card. An edit retires it and adds the next version.

    Only corrections change a version: its key, and whether it is void.
    """

    __tablename__ = "items"
    __table_args__ = (Index(None, "set_id", "number"), FRESH_IDS)

    set_id: Mapped[int] = part_of("sets.id", index=False)
    number: Mapped[int]  # shared by an item's versions
    version: Mapped[int] = mapped_column(default=1)
    retired: Mapped[bool] = mapped_column(default=False)
    void: Mapped[bool] = mapped_column(default=False)
    form: Mapped[Form]
    prompt: Mapped[str]
    answer: Mapped[str]
    hint: Mapped[str] = mapped_column(default="")
    grammar: Mapped[bool] = mapped_column(default=False)
    options: Mapped[list[Option]] = relationship(
        lazy="joined", order_by=Option.id, cascade="all, delete-orphan"
    )

    @property
    def offered(self) -> list[Option]:
        return [option for option in self.options if not option.spare]


class Draft(Numbered):
    """A text or word list that is still being pasted, for a new set or for `set_id`."""

    __tablename__ = "drafts"
    __table_args__ = FRESH_IDS

    owner_id: Mapped[int] = mapped_column(ForeignKey("people.id", ondelete="CASCADE"), unique=True)
    set_id: Mapped[int | None] = part_of("sets.id")
    kind: Mapped[DraftKind | None]
    title: Mapped[str]
    text: Mapped[str]
    order: Mapped[Json]
    begun_at: Mapped[datetime]
    # Set when the draft ends by itself once no more of a long paste arrives.
    ends_at: Mapped[datetime | None]
