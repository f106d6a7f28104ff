"""Teachers' ratings of options."""

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import Base, part_of


class Panel(Base):
    """The link with which other teachers join in rating a set's options."""

    __tablename__ = "panels"

    set_id: Mapped[int] = part_of("sets.id", primary_key=True, index=False)
    code: Mapped[str] = mapped_column(unique=True)


class Panellist(Base):
    __tablename__ = "panellists"

    set_id: Mapped[int] = part_of("panels.set_id", primary_key=True, index=False)
    person_id: Mapped[int] = part_of("people.id", primary_key=True)


class OptionRating(Base):
    __tablename__ = "option_ratings"

    option_id: Mapped[int] = part_of("options.id", primary_key=True, index=False)
    person_id: Mapped[int] = part_of("people.id", primary_key=True)
    plausibility: Mapped[int | None]  # from 0 to 2; None if the option is right too


class RatingsReader(Base):
    """A teacher who has seen what the others think of a set's options."""

    __tablename__ = "ratings_readers"

    set_id: Mapped[int] = part_of("sets.id", primary_key=True, index=False)
    person_id: Mapped[int] = part_of("people.id", primary_key=True)
