"""People, their material and the log of their answers."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import BigInteger, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.store.base import FRESH_IDS, Base, Numbered
from engine.grading.verdict import Verdict


class Awaited(StrEnum):
    """What a person's next plain message is taken as."""

    CLASS_NAME = auto()
    LEARNER_NAME = auto()  # for the class `subject_id`
    MATERIAL = auto()  # for their draft
    TITLE = auto()  # for their draft
    ANSWER = auto()  # in the attempt `subject_id`


class Kind(StrEnum):
    CHOICE = auto()
    TYPED = auto()


class Purpose(StrEnum):
    """Why an item was answered. Only first attempts count in statistics."""

    FIRST = auto()
    REPEAT = auto()
    TRIAL = auto()


class Person(Base):
    __tablename__ = "people"

    # Telegram's user id, which is also the id of their private chat.
    id: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)
    invited_to_teach: Mapped[bool] = mapped_column(default=False)
    reachable: Mapped[bool] = mapped_column(default=True)
    menu: Mapped[str] = mapped_column(default="")
    awaited: Mapped[Awaited | None]
    subject_id: Mapped[int | None]
    tapped_at: Mapped[datetime | None]  # their last press that was no double tap

    def expect(self, awaited: Awaited | None, subject_id: int | None = None) -> None:
        self.awaited, self.subject_id = awaited, subject_id


class Invitation(Base):
    """A one-time link that makes a teacher. The operator's own has no `sender_id`."""

    __tablename__ = "invitations"

    code: Mapped[str] = mapped_column(primary_key=True)
    sender_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    expires_at: Mapped[datetime]


class Named(Numbered):
    """Something that a teacher owns and calls by name. `name_key` is the name without case."""

    __abstract__ = True

    teacher_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    name: Mapped[str]
    name_key: Mapped[str]
    created_at: Mapped[datetime]


class SchoolClass(Named):
    __tablename__ = "classes"
    __table_args__ = (UniqueConstraint("teacher_id", "name_key"), FRESH_IDS)

    code: Mapped[str] = mapped_column(unique=True)


class Member(Numbered):
    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("class_id", "person_id"), FRESH_IDS)

    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id"))
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    name: Mapped[str]
    joined_at: Mapped[datetime]


class Draft(Numbered):
    """A text or word list that a teacher is still pasting."""

    __tablename__ = "drafts"
    __table_args__ = FRESH_IDS

    teacher_id: Mapped[int] = mapped_column(ForeignKey("people.id"), unique=True)
    kind: Mapped[Kind | None]
    title: Mapped[str]
    text: Mapped[str]
    # Set when the draft ends by itself once no more of a long paste arrives.
    ends_at: Mapped[datetime | None]


class ItemSet(Named):
    __tablename__ = "sets"
    __table_args__ = (UniqueConstraint("teacher_id", "name_key"), FRESH_IDS)

    kind: Mapped[Kind]
    language: Mapped[str | None]


class Option(Numbered):
    __tablename__ = "options"
    __table_args__ = FRESH_IDS

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    text: Mapped[str]
    is_key: Mapped[bool]
    origin: Mapped[str]


class Item(Numbered):
    """A question or a card. Once pushed it never changes, so its id names what was shown."""

    __tablename__ = "items"
    __table_args__ = (Index(None, "set_id", "number"), FRESH_IDS)

    set_id: Mapped[int] = mapped_column(ForeignKey("sets.id", ondelete="CASCADE"))
    number: Mapped[int]  # 1, 2, 3 … within the set
    kind: Mapped[Kind]
    prompt: Mapped[str]
    answer: Mapped[str]
    options: Mapped[list[Option]] = relationship(
        lazy="joined", order_by=Option.id, cascade="all, delete-orphan"
    )


class Assignment(Numbered):
    __tablename__ = "assignments"
    __table_args__ = (UniqueConstraint("set_id", "class_id"), FRESH_IDS)

    set_id: Mapped[int] = mapped_column(ForeignKey("sets.id"))
    class_id: Mapped[int] = mapped_column(ForeignKey("classes.id"), index=True)
    item_count: Mapped[int]
    pushed_at: Mapped[datetime]
    item_set: Mapped[ItemSet] = relationship(lazy="joined")
    school_class: Mapped[SchoolClass] = relationship(lazy="joined")


class Attempt(Numbered):
    """One learner's way through one assignment, and the item now on their screen."""

    __tablename__ = "attempts"
    __table_args__ = (UniqueConstraint("assignment_id", "person_id"), FRESH_IDS)

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    item_id: Mapped[int | None] = mapped_column(ForeignKey("items.id"), index=True)
    shown_options: Mapped[list[int]]
    shown_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
    assignment: Mapped[Assignment] = relationship(lazy="joined")
    item: Mapped[Item | None] = relationship(lazy="joined")


class Answer(Numbered):
    """The append-only log. `verdict` is the judge's; a `Decision` may overrule it."""

    __tablename__ = "answers"
    __table_args__ = (
        UniqueConstraint("attempt_id", "item_id"),
        Index(None, "item_id", "person_id"),
        FRESH_IDS,
    )

    attempt_id: Mapped[int] = mapped_column(ForeignKey("attempts.id"))
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"))
    purpose: Mapped[Purpose]
    shown_options: Mapped[list[int]]
    option_id: Mapped[int | None] = mapped_column(ForeignKey("options.id"), index=True)
    response: Mapped[str]
    response_key: Mapped[str]  # the same for responses that differ only in case and the like
    verdict: Mapped[Verdict]
    reason: Mapped[str]
    judge_version: Mapped[str | None]
    shown_at: Mapped[datetime]
    answered_at: Mapped[datetime]


class Appeal(Base):
    """A learner's "Accept as correct"."""

    __tablename__ = "appeals"

    answer_id: Mapped[int] = mapped_column(ForeignKey("answers.id"), primary_key=True)
    made_at: Mapped[datetime]


class Decision(Base):
    """The teacher's word on one response to one card, for everyone who gives it."""

    __tablename__ = "decisions"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), primary_key=True)
    response_key: Mapped[str] = mapped_column(primary_key=True)
    accepted: Mapped[bool]
    decided_at: Mapped[datetime]
