"""Assignments, attempts and the log of answers."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import BigInteger, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.store.base import FRESH_IDS, Base, Json, Numbered, part_of
from bot.store.tables.material import Item, ItemSet
from bot.store.tables.school import SchoolClass
from engine.grading.verdict import Verdict


class Mode(StrEnum):
    HOMEWORK = auto()
    TEST = auto()
    PRACTICE = auto()
    TRIAL = auto()


class Purpose(StrEnum):
    """Why an item was answered. Statistics count FIRST alone; scores count REPEAT too."""

    FIRST = auto()
    REPEAT = auto()  # in a later assignment
    RETRY = auto()  # after missing it in this one
    PRACTICE = auto()
    TRIAL = auto()


class Plan(Numbered):
    """A push that a teacher is still setting up."""

    __tablename__ = "plans"
    __table_args__ = FRESH_IDS

    teacher_id: Mapped[int] = part_of("people.id")
    set_id: Mapped[int | None] = part_of("sets.id")
    words: Mapped[str] = mapped_column(default="")  # of the /push, while it awaits a time zone
    class_ids: Mapped[list[int]]
    mode: Mapped[Mode]
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    group_id: Mapped[int | None] = mapped_column(BigInteger)


class Assignment(Numbered):
    __tablename__ = "assignments"
    __table_args__ = FRESH_IDS

    set_id: Mapped[int] = part_of("sets.id")
    class_id: Mapped[int] = part_of("classes.id")
    mode: Mapped[Mode]
    opens_at: Mapped[datetime]
    opened: Mapped[bool] = mapped_column(default=False)
    due_at: Mapped[datetime | None]
    remind_at: Mapped[datetime | None]
    reminded_at: Mapped[datetime | None]
    group_id: Mapped[int | None] = mapped_column(BigInteger)
    # Fixed on opening, so that everyone gets the same versions.
    item_ids: Mapped[list[int]] = mapped_column(default=list)
    item_set: Mapped[ItemSet] = relationship(lazy="joined")
    school_class: Mapped[SchoolClass] = relationship(lazy="joined")


class Extension(Base):
    __tablename__ = "extensions"

    assignment_id: Mapped[int] = part_of("assignments.id", primary_key=True, index=False)
    person_id: Mapped[int] = part_of("people.id", primary_key=True)
    due_at: Mapped[datetime]


class Attempt(Numbered):
    """One person's way through an assignment, a trial or a round of practice."""

    __tablename__ = "attempts"
    __table_args__ = (UniqueConstraint("assignment_id", "person_id"), FRESH_IDS)

    assignment_id: Mapped[int | None] = part_of("assignments.id", index=False)
    person_id: Mapped[int] = part_of("people.id")
    mode: Mapped[Mode]
    title: Mapped[str]
    item_ids: Mapped[list[int]]  # the present round
    place: Mapped[int]  # in `item_ids`
    step: Mapped[int]  # counts the items shown, so that an old button is known as old
    item_id: Mapped[int | None] = mapped_column(
        ForeignKey("items.id", ondelete="SET NULL"), index=True
    )
    shown_options: Mapped[list[str]]
    shown_at: Mapped[datetime]
    # The message that first carried the item, once Telegram has it, and Telegram's time for that.
    message_id: Mapped[int | None] = mapped_column(BigInteger)
    posted_at: Mapped[datetime | None]
    uncounted: Mapped[str | None]  # typed at this item, and perhaps not meant as its answer
    hinted: Mapped[bool] = mapped_column(default=False)
    held: Mapped[bool] = mapped_column(default=False)  # the feedback awaits the worker's verdict
    finished_at: Mapped[datetime | None]  # the end of the first round
    reported: Mapped[bool] = mapped_column(default=False)  # a test's result has been sent
    assignment: Mapped[Assignment | None] = relationship(lazy="joined")
    item: Mapped[Item | None] = relationship(lazy="joined")


class Answer(Numbered):
    """The append-only log. `verdict` is what was said at the time; `bot.store.answers` derives
    the one that stands."""

    __tablename__ = "answers"
    __table_args__ = (
        UniqueConstraint("attempt_id", "step"),
        Index(None, "person_id", "item_id"),
        FRESH_IDS,
    )

    attempt_id: Mapped[int] = part_of("attempts.id", index=False)
    step: Mapped[int]
    person_id: Mapped[int] = part_of("people.id", index=False)
    item_id: Mapped[int] = part_of("items.id")
    purpose: Mapped[Purpose]
    shown_options: Mapped[list[str]]
    option_id: Mapped[int | None] = part_of("options.id")
    response: Mapped[str]  # empty for "I don't know"
    response_key: Mapped[str | None]  # typed answers alone; the same for mere variants
    hinted: Mapped[bool]
    verdict: Mapped[Verdict]
    judge_version: Mapped[str | None]
    shown_at: Mapped[datetime]
    answered_at: Mapped[datetime]


class Ruling(Numbered):
    """The one verdict on a typed response to an item, for everyone who gives it."""

    __tablename__ = "rulings"
    __table_args__ = (UniqueConstraint("item_id", "response_key"), FRESH_IDS)

    item_id: Mapped[int] = part_of("items.id", index=False)
    response_key: Mapped[str]
    response: Mapped[str]
    verdict: Mapped[Verdict]
    reason: Mapped[Json]
    judge_version: Mapped[str]
    settled: Mapped[bool]  # False while the worker has yet to judge its meaning
    asked_at: Mapped[datetime | None]  # when the worker was asked to
    accepted: Mapped[bool | None]  # the decision of the set's owner
    decided_at: Mapped[datetime | None]

    @property
    def is_provisional(self) -> bool:
        return not self.settled and self.accepted is None


class ClassDecision(Base):
    """Another teacher's decision. It holds in one class, until the set's owner makes one."""

    __tablename__ = "class_decisions"

    ruling_id: Mapped[int] = part_of("rulings.id", primary_key=True, index=False)
    class_id: Mapped[int] = part_of("classes.id", primary_key=True)
    accepted: Mapped[bool]


class Appeal(Base):
    """A learner's "Accept as correct"."""

    __tablename__ = "appeals"

    answer_id: Mapped[int] = part_of("answers.id", primary_key=True, index=False)
    made_at: Mapped[datetime]


class Memory(Base):
    """When an item is next due for practice. A cache: it is rebuilt from the answers."""

    __tablename__ = "memories"

    person_id: Mapped[int] = part_of("people.id", primary_key=True, index=False)
    item_id: Mapped[int] = part_of("items.id", primary_key=True)
    last_answer_id: Mapped[int]
    due_at: Mapped[datetime | None]  # None for a question that was never missed
    learned: Mapped[bool]
