"""People and classes."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import BigInteger, UniqueConstraint, exists
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from bot.store.base import FRESH_IDS, Base, Numbered, part_of


class Awaited(StrEnum):
    """What a person's next plain message is taken as. `Person.subject` says what it is about."""

    ANSWER = auto()
    LEARNER_NAME = auto()
    OWN_NAME = auto()
    CLASS_NAME = auto()
    NEW_CLASS_NAME = auto()
    NEW_MEMBER_NAME = auto()
    NEW_SET_NAME = auto()
    CLASS_ZONE = auto()
    PLAN_ZONE = auto()
    PUSH_ZONE = auto()
    WORK_ZONE = auto()
    OWN_ZONE = auto()
    MATERIAL = auto()
    TITLE = auto()
    TARGET_WORDS = auto()
    ITEM_TEXT = auto()
    ITEM_SEARCH = auto()
    OPTION_TEXT = auto()
    KEY = auto()
    PLAN_TIME = auto()
    NEW_DUE_TIME = auto()


class Standing(StrEnum):
    ACTIVE = auto()
    ASKING = auto()  # to be let in again
    REMOVED = auto()


class CoTeacher(Numbered):
    __tablename__ = "co_teachers"
    __table_args__ = (UniqueConstraint("class_id", "person_id"), FRESH_IDS)

    class_id: Mapped[int] = part_of("classes.id", index=False)
    person_id: Mapped[int] = part_of("people.id")
    name: Mapped[str]


class Person(Base):
    __tablename__ = "people"

    # Telegram's user id, which is also the id of their private chat.
    id: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)
    invited_to_teach: Mapped[bool] = mapped_column(default=False)
    teacher_name: Mapped[str | None]  # from Telegram, when they took up their invitation
    # Who may remove them as a teacher. It passes upwards when that person goes.
    invited_by: Mapped[int | None] = mapped_column(BigInteger)
    co_teaches: Mapped[bool] = column_property(
        exists().where(CoTeacher.person_id == id).correlate_except(CoTeacher),
        expire_on_flush=False,
    )
    reachable: Mapped[bool] = mapped_column(default=True)
    app_language: Mapped[str | None]
    chosen_language: Mapped[str | None]
    zone: Mapped[str | None]
    reminder_hour: Mapped[int | None]
    remind_at: Mapped[datetime | None]
    menu: Mapped[str] = mapped_column(default="")
    awaited: Mapped[Awaited | None]
    subject: Mapped[list[int]] = mapped_column(default=list)
    tapped_at: Mapped[datetime | None]  # their last press that was no double tap
    # The latest message that they sent or pressed. An earlier one is not at the foot of the chat.
    latest_message_id: Mapped[int] = mapped_column(BigInteger, default=0)
    rested_at: Mapped[datetime | None]  # when their allowance of writing jobs is whole again
    seen_at: Mapped[datetime]

    @property
    def language(self) -> str | None:
        return self.chosen_language or self.app_language

    def expect(self, awaited: Awaited | None, *subject: int) -> None:
        self.awaited, self.subject = awaited, list(subject)

    def is_answering(self, attempt_id: int) -> bool:
        return self.awaited is Awaited.ANSWER and self.subject == [attempt_id]


class Invitation(Base):
    """A one-time link that makes a teacher, or a co-teacher of `class_id`."""

    __tablename__ = "invitations"

    code: Mapped[str] = mapped_column(primary_key=True)
    sender_id: Mapped[int | None] = part_of("people.id")  # None for the operator's own
    class_id: Mapped[int | None] = part_of("classes.id")
    expires_at: Mapped[datetime]


class SchoolClass(Numbered):
    __tablename__ = "classes"
    __table_args__ = FRESH_IDS

    owner_id: Mapped[int] = part_of("people.id")
    name: Mapped[str]
    code: Mapped[str] = mapped_column(unique=True)
    joinable: Mapped[bool] = mapped_column(default=True)
    archived: Mapped[bool] = mapped_column(default=False)
    zone: Mapped[str | None]
    created_at: Mapped[datetime]


class Member(Numbered):
    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("class_id", "person_id"), FRESH_IDS)

    class_id: Mapped[int] = part_of("classes.id", index=False)
    person_id: Mapped[int] = part_of("people.id")
    name: Mapped[str]
    standing: Mapped[Standing]
    returned: Mapped[bool]  # after erasing their data
    joined_at: Mapped[datetime]
    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class Departure(Base):
    """All that stays of a learner who erased their data, so that rejoining needs approval."""

    __tablename__ = "departures"

    class_id: Mapped[int] = part_of("classes.id", primary_key=True, index=False)
    fingerprint: Mapped[str] = mapped_column(primary_key=True)
