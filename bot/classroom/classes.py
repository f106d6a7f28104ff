"""Making a class, joining it, and being let in again."""

import hashlib
import secrets
from zoneinfo import ZoneInfo

from bot.classroom.access import Visit
from bot.classroom.names import clean_name, name_key, unused_name
from bot.store import people
from bot.store.tables.school import Departure, Member, SchoolClass, Standing
from engine.errors import InputError
from engine.sentences import sentence

MAX_CLASSES = 200
MAX_MEMBERS = 1000


def renew_link(school_class: SchoolClass) -> None:
    school_class.code, school_class.joinable = secrets.token_hex(8), True


async def open_class(visit: Visit, typed_name: str) -> tuple[SchoolClass, bool]:
    """The teacher's class of that name, and whether it was made just now."""
    name = clean_name(typed_name)
    for existing in await visit.active_classes():
        if name_key(existing.name) == name_key(name):
            return existing, False
    if len(await people.classes_of(visit.session, visit.person.id)) >= MAX_CLASSES:
        raise InputError(sentence("A teacher can have up to {limit} classes.", limit=MAX_CLASSES))
    school_class = SchoolClass(
        owner_id=visit.person.id, name=name, zone=visit.person.zone, created_at=visit.now
    )
    renew_link(school_class)
    visit.session.add(school_class)
    await visit.session.flush()
    return school_class, True


async def rename(visit: Visit, school_class: SchoolClass, name: str) -> None:
    others = (other for other in await visit.active_classes() if other is not school_class)
    school_class.name = unused_name(name, others)


async def set_archived(visit: Visit, school_class: SchoolClass, *, archived: bool) -> None:
    if not archived:  # A newer class may have taken its name.
        await rename(visit, school_class, school_class.name)
    school_class.archived = archived


async def may_be_deleted(visit: Visit, school_class: SchoolClass) -> bool:
    """One that has learners must be archived first."""
    return school_class.archived or not await people.roster(visit.session, school_class.id, None)


async def set_zone(visit: Visit, school_class: SchoolClass, zone: ZoneInfo) -> None:
    school_class.zone = zone.key
    if visit.person.zone is None:
        await set_own_zone(visit, zone)


async def set_own_zone(visit: Visit, zone: ZoneInfo) -> None:
    """A teacher's zone is also that of their classes which have none."""
    visit.person.zone = zone.key
    for school_class in await people.classes_of(visit.session, visit.person.id):
        school_class.zone = school_class.zone or zone.key


def zone_of(school_class: SchoolClass) -> ZoneInfo:
    return ZoneInfo(school_class.zone or "UTC")


def fingerprint(school_class: SchoolClass, person_id: int) -> str:
    """Differs from class to class, so that departures cannot be linked by comparing them."""
    seed = f"{school_class.id} {school_class.created_at.isoformat()} {person_id}"
    return hashlib.sha256(seed.encode()).hexdigest()


async def with_code(visit: Visit, code: str) -> SchoolClass:
    school_class = await people.class_with_code(visit.session, code.lower())
    if school_class is None or school_class.archived:
        raise InputError(
            sentence("That link leads to no class. Please ask your teacher for a new one.")
        )
    return school_class


def check_joinable(school_class: SchoolClass) -> None:
    if school_class.archived or not school_class.joinable:
        raise InputError(sentence("This class is closed to new learners. Please ask your teacher."))


async def name_member(visit: Visit, member: Member, typed_name: str) -> None:
    # The teacher must be able to tell two learners of one name apart.
    everyone = await people.roster(visit.session, member.class_id, None)
    member.name = unused_name(clean_name(typed_name), (m for m in everyone if m is not member))


async def join(visit: Visit, school_class: SchoolClass, typed_name: str) -> Member:
    """Someone who was removed, or who erased their data, needs the teacher's approval."""
    session = visit.session
    check_joinable(school_class)
    if len(await people.roster(session, school_class.id)) >= MAX_MEMBERS:
        raise InputError(sentence("This class is full: it holds {limit}.", limit=MAX_MEMBERS))
    earlier = await people.membership(session, school_class.id, visit.person.id)
    key = (school_class.id, fingerprint(school_class, visit.person.id))
    erased = await session.get(Departure, key) is not None
    member = earlier or Member(
        class_id=school_class.id, person=visit.person, returned=erased, joined_at=visit.now
    )
    await name_member(visit, member, typed_name)
    member.standing = Standing.ASKING if earlier or erased else Standing.ACTIVE
    session.add(member)
    await session.flush()
    return member
