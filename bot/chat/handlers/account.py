"""A person's own settings and data."""

import json

from markupsafe import Markup

from bot.chat.buttons import Action, button, ticked
from bot.chat.pages import PAGE_BUTTONS, Screen, lines
from bot.chat.reports import apart
from bot.chat.routes import on_button, on_command, on_reply
from bot.chat.turn import Turn
from bot.chat.words import LANGUAGES, html, language, plain, speaking
from bot.classroom import classes, practice, privacy
from bot.classroom.access import GoneError
from bot.classroom.zones import read_zone
from bot.store import answers, material, people
from bot.store.tables.school import Awaited, Standing

NO_REMINDER = 0
REMINDER_HOURS = (8, 14, 16, 18, 19)


def zone_question() -> Markup:
    return html("Which time zone are you in? Type your country, or its capital.")


@on_command("settings", anyone=True)
async def settings(turn: Turn) -> None:
    zone, hour = await practice.own_zone(turn), turn.person.reminder_hour
    joined = [
        (member, school_class)
        for member, school_class in await people.memberships(turn.session, turn.person.id)
        if member.standing is Standing.ACTIVE and not school_class.archived
    ][-PAGE_BUTTONS:]
    text = lines(
        html("⚙️ <b>Settings</b>"),
        html("Time zone: {zone}", zone=zone.key if zone else "–"),
        html("Daily practice reminder: {when}", when=f"{hour}:00" if hour else plain("off")),
        *(html("In {name} you are {learner}.", name=c.name, learner=m.name) for m, c in joined),
    )
    hours = {"🔕 " + plain("off"): NO_REMINDER} | {f"🔔 {h}:00": h for h in REMINDER_HOURS}
    reminders = [
        button(ticked(label, each == (hour or NO_REMINDER)), Action.REMINDER, each)
        for label, each in hours.items()
    ]
    languages = [
        button(ticked(name, code == language()), Action.LANGUAGE, place)
        for place, (code, name) in enumerate(LANGUAGES.items())
    ]
    zone_button = button(plain("🌍 Time zone"), Action.OWN_ZONE)
    places = [
        [
            button(plain("✏️ My name in {name}", name=c.name), Action.OWN_NAME, c.id),
            button(plain("🚪 Leave {name}", name=c.name), Action.LEAVE, c.id, False),
        ]
        for _, c in joined
        if not await answers.any_by(turn.session, turn.person.id, c.id)
    ]
    turn.show(Screen(text, [languages, [zone_button], reminders[:3], reminders[3:], *places]))


@on_button(Action.LANGUAGE, anyone=True)
async def choose_language(turn: Turn, place: int) -> None:
    turn.person.chosen_language = list(LANGUAGES)[place % len(LANGUAGES)]
    with speaking(turn.person.language):
        await settings(turn)


@on_button(Action.OWN_ZONE, anyone=True)
async def ask_zone(turn: Turn) -> None:
    turn.ask(zone_question(), Awaited.OWN_ZONE, turn.person.reminder_hour or NO_REMINDER)


@on_reply(Awaited.OWN_ZONE)
async def zone_given(turn: Turn, text: str, hour: int) -> None:
    await classes.set_own_zone(turn, read_zone(text))
    await set_reminder(turn, hour)


@on_button(Action.REMINDER, anyone=True)
async def set_reminder(turn: Turn, hour: int) -> None:
    if hour not in (NO_REMINDER, *REMINDER_HOURS):
        raise GoneError
    zone = await practice.own_zone(turn)
    if zone:
        turn.person.reminder_hour = hour or None
        practice.schedule_reminder(turn, zone)
    elif hour:
        turn.ask(zone_question(), Awaited.OWN_ZONE, hour)
        return
    await settings(turn)


@on_command("mydata", anyone=True)
@apart
async def my_data(turn: Turn) -> None:
    stored = json.dumps(await privacy.stored_about(turn), ensure_ascii=False, indent=1, default=str)
    caption = plain("All that is stored about you. /forget erases it.")
    turn.send_file("my-data.json", stored.encode(), caption)


@on_command("forget", anyone=True)
async def ask_forget(turn: Turn) -> None:
    session, person_id = turn.session, turn.person.id
    owns_classes = any(c.owner_id == person_id for c in await people.classes_of(session, person_id))
    teaches = owns_classes or await material.sets_of(session, person_id, personal=False)
    text = lines(
        html(
            "Erase your name, answers, scores and word lists? This cannot be undone. "
            "You leave your classes, and need your teacher’s approval to join them again."
        ),
        html("⚠️ <b>Your classes and sets go too, with all your learners’ answers.</b>")
        if teaches
        else "",
        gap=2,
    )
    erase = button(plain("Yes, erase everything"), Action.FORGET)
    turn.say(Screen(text, [[erase, button(plain("Cancel"), Action.CANCEL)]]))


@on_button(Action.FORGET, anyone=True, guarded=True)
async def forget(turn: Turn) -> None:
    await privacy.forget(turn.session, turn.person)
    turn.show(html("Your data is erased. This chat is on Telegram; you can delete it yourself."))
