"""Who may teach: those whom the operator lists, and those whom a teacher invites."""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy.ext.asyncio import AsyncSession

from bot.store import people
from bot.store.tables import Invitation, Person
from engine.errors import InputError

INVITATION_PREFIX = "teach-"
INVITATION_DAYS = 7


def is_teacher(person: Person, listed: Collection[int]) -> bool:
    return person.id in listed or person.invited_to_teach


def invite(session: AsyncSession, sender: Person | None, now: datetime) -> str:
    # Codes are secrets, so they never come from the seedable generator.
    code = INVITATION_PREFIX + secrets.token_hex(16)
    expires_at = now + timedelta(days=INVITATION_DAYS)
    session.add(Invitation(code=code, sender_id=sender and sender.id, expires_at=expires_at))
    return code


async def invite_first_teacher(
    session: AsyncSession, listed: Collection[int], now: datetime
) -> str | None:
    """A code for the operator to pass on, if nobody can teach yet. Earlier ones stop working."""
    await people.withdraw_operators_invitation(session)
    if listed or await people.any_invited_teacher(session):
        return None
    return invite(session, None, now)


async def accept_invitation(
    session: AsyncSession, person: Person, code: str, listed: Collection[int], now: datetime
) -> None:
    if is_teacher(person, listed):
        raise InputError("You are a teacher already, so I have left this invitation unused.")
    invitation = await session.get(Invitation, code)
    if invitation and invitation.sender_id:
        # Someone who may no longer teach cannot come back through a link of their own.
        sender = await people.person(session, invitation.sender_id)
        invitation = invitation if is_teacher(sender, listed) else None
    if invitation is None or invitation.expires_at < now:
        raise InputError("This invitation has been used or has expired. Please ask for a new one.")
    await session.delete(invitation)
    person.invited_to_teach = True
