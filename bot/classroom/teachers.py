"""Who may teach: those whom the operator lists, and those whom a teacher invites."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy.ext.asyncio import AsyncSession

from bot.classroom.access import GoneError, Visit, may_teach
from bot.classroom.names import MAX_NAME_CHARACTERS, unused_name
from bot.store import people
from bot.store.tables.school import CoTeacher, Invitation, Person, SchoolClass
from engine.errors import InputError
from engine.sentences import sentence

INVITATION_PREFIX = "teach-"
INVITATION_DAYS = 7


def _invitation(now: datetime, **purpose: int | None) -> Invitation:
    # Codes are secrets, so they never come from the seedable generator.
    code = INVITATION_PREFIX + secrets.token_hex(16)
    return Invitation(code=code, expires_at=now + timedelta(days=INVITATION_DAYS), **purpose)


def _teaches_in_own_right(person: Person, listed: Collection[int]) -> bool:
    return person.id in listed or person.invited_to_teach


def invite(visit: Visit, school_class: SchoolClass | None = None) -> str:
    # Otherwise a co-teacher could make themselves a teacher in their own right.
    if not _teaches_in_own_right(visit.person, visit.listed_teachers):
        raise InputError(sentence("As a co-teacher you cannot invite others."))
    invitation = _invitation(
        visit.now, sender_id=visit.person.id, class_id=school_class.id if school_class else None
    )
    visit.session.add(invitation)
    return invitation.code


async def invite_first_teacher(
    session: AsyncSession, listed: Collection[int], now: datetime
) -> str | None:
    """A code for the operator to pass on, if nobody can teach yet. Earlier ones stop working."""
    await people.withdraw_invitations(session, None)
    if listed or await people.any_invited_teacher(session):
        return None
    invitation = _invitation(now)
    session.add(invitation)
    return invitation.code


async def accept_invitation(
    visit: Visit, code: str, name: str
) -> tuple[Person | None, SchoolClass | None]:
    """Returns its sender, and the class if it was to co-teach one."""
    session, person = visit.session, visit.person
    invitation = await session.get(Invitation, code)
    sender = await session.get(Person, invitation.sender_id or 0) if invitation else None
    # Someone who may no longer teach cannot come back through a link of their own.
    is_void = sender and not may_teach(sender, visit.listed_teachers)
    if invitation is None or is_void or invitation.expires_at < visit.now:
        raise InputError(
            sentence("This invitation has been used or has expired. Please ask for a new one.")
        )
    school_class = await session.get(SchoolClass, invitation.class_id or 0)
    if school_class:
        needless = school_class in await people.classes_of(session, person.id)
    else:
        needless = _teaches_in_own_right(person, visit.listed_teachers)
    if needless:
        raise InputError(sentence("You don’t need this invitation, so I have left it unused."))
    await session.delete(invitation)
    if school_class is None:
        person.invited_to_teach, person.invited_by = True, invitation.sender_id
        person.teacher_name = name[:MAX_NAME_CHARACTERS]
        return sender, None
    session.add(
        CoTeacher(class_id=school_class.id, person_id=person.id, name=name[:MAX_NAME_CHARACTERS])
    )
    await session.flush()
    await session.refresh(person, ["co_teaches"])
    return sender, school_class


async def co_teacher(visit: Visit, co_teacher_id: int) -> tuple[CoTeacher, SchoolClass]:
    found = await visit.session.get(CoTeacher, co_teacher_id)
    if found is None:
        raise GoneError
    return found, await visit.school_class(found.class_id, as_owner=True)


async def removable(visit: Visit) -> list[Person]:
    """A listed teacher may remove all who were invited; others, those who came through them."""
    listed = visit.listed_teachers
    invited = [p for p in await people.invited_teachers(visit.session) if p.id not in listed]
    if visit.person.id in listed:
        return invited
    through_them = {visit.person.id} if visit.person.invited_to_teach else set()
    while more := {p.id for p in invited if p.invited_by in through_them} - through_them:
        through_them |= more
    return [p for p in invited if p.id in through_them and p is not visit.person]


async def remove(session: AsyncSession, teacher: Person, listed: Collection[int]) -> None:
    """End their teaching, and erase nothing that learners have done."""
    await people.withdraw_invitations(session, teacher.id)
    await people.end_co_teaching(session, teacher.id)
    await people.pass_on_invitees(session, teacher)
    teacher.invited_to_teach, teacher.invited_by, teacher.teacher_name = False, None, None
    teacher.expect(None)
    for school_class in await people.classes_of(session, teacher.id):
        await _pass_on(session, school_class, listed)


async def _pass_on(
    session: AsyncSession, school_class: SchoolClass, listed: Collection[int]
) -> None:
    """To its first co-teacher who teaches in their own right. Without one, it is archived."""
    colleagues = await people.co_teachers(session, school_class.id)
    for colleague in colleagues:
        heir = await session.get_one(Person, colleague.person_id)
        if _teaches_in_own_right(heir, listed):
            others = [c for c in await people.classes_of(session, heir.id) if c is not school_class]
            school_class.name = unused_name(school_class.name, others)
            school_class.owner_id = heir.id
            await session.delete(colleague)
            return
    school_class.archived = True
    for colleague in colleagues:  # No one would be left who could remove them.
        await session.delete(colleague)
