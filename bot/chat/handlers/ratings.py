"""Teachers rate a set's wrong options, and then read what all of them think."""

from collections.abc import Sequence

from markupsafe import Markup
from telegram import InlineKeyboardButton

from bot.chat.buttons import Action, back, button, ticked
from bot.chat.handlers.studies import rated_by, study, writer_name
from bot.chat.pages import Screen, bold, confirmation, lines
from bot.chat.routes import on_button
from bot.chat.stats_blocks import figure_or_dash
from bot.chat.turn import Turn
from bot.chat.words import counted, html, plain
from bot.classroom import ratings
from bot.classroom.access import GoneError
from bot.classroom.ratings import Subject
from bot.store.tables.material import ItemSet
from engine.statistics.studies import Agreement, Rated, agreements, rated

RIGHT_TOO = 3


def _ask(turn: Turn, item_set: ItemSet, subjects: Sequence[Subject], place: int) -> None:
    """Raters see neither the generator nor one another's ratings."""
    set_id, subject = item_set.id, subjects[place]
    labels = {
        0: plain("0 · Obviously wrong"),
        1: plain("1 · Somewhat plausible"),
        2: plain("2 · Plausible"),
        None: plain("✅ It is right too"),
    }
    given = subject.ratings.get(turn.person.id, -1)
    rows = [
        [
            button(
                ticked(label, points == given),
                Action.RATE,
                set_id,
                subject.option.id,
                RIGHT_TOO if points is None else points,
            )
        ]
        for points, label in labels.items()
    ]
    text = lines(
        html(
            "⭐ <b>{name}</b> · option {number} of {count}",
            name=item_set.name,
            number=place + 1,
            count=len(subjects),
        ),
        lines(subject.item.prompt, f"✅ {subject.item.answer}"),
        html("How good a wrong option is <b>{option}</b>?", option=subject.option.text),
        gap=2,
    )
    moves = back(Action.RATE_AGAIN, set_id, place - 1) if place else []
    turn.show(Screen(text, [*rows, [*moves, button(plain("⏸ Stop"), Action.RATE_PAUSE, set_id)]]))


def _waiting(turn: Turn, subjects: Sequence[Subject]) -> list[int]:
    return [n for n, subject in enumerate(subjects) if turn.person.id not in subject.ratings]


def _to_study(turn: Turn, item_set: ItemSet) -> list[InlineKeyboardButton]:
    is_owner = item_set.owner_id == turn.person.id
    return [button(plain("🔬 Study"), Action.STUDY, item_set.id)] if is_owner else []


@on_button(Action.RATE_NEXT)
async def rate_next(turn: Turn, set_id: int) -> None:
    item_set, subjects = (
        await ratings.set_to_rate(turn, set_id),
        await ratings.to_rate(turn, set_id),
    )
    if waiting := _waiting(turn, subjects):
        _ask(turn, item_set, subjects, waiting[0])
    elif await ratings.has_read(turn, set_id):
        await show_ratings(turn, set_id, True)
    else:
        text = html(
            "⭐ You have rated every option. Thank you! To change a rating, go back before you "
            "look at the results."
        )
        last = back(Action.RATE_AGAIN, set_id, len(subjects) - 1) if subjects else []
        results = button(plain("📊 Show the results"), Action.RATINGS, set_id, True)
        turn.show(Screen(text, [[*last, results]]))


@on_button(Action.RATE_AGAIN)
async def rate_again(turn: Turn, set_id: int, place: int) -> None:
    item_set, subjects = (
        await ratings.set_to_rate(turn, set_id),
        await ratings.to_rate(turn, set_id),
    )
    if place >= len(subjects):
        raise GoneError
    _ask(turn, item_set, subjects, place)


@on_button(Action.RATE, guarded=True)
async def rate(turn: Turn, set_id: int, option_id: int, points: int) -> None:
    await ratings.set_to_rate(turn, set_id)
    await ratings.rate(turn, set_id, option_id, None if points == RIGHT_TOO else points)
    await rate_next(turn, set_id)


@on_button(Action.RATE_PAUSE)
async def pause(turn: Turn, set_id: int) -> None:
    item_set = await ratings.set_to_rate(turn, set_id)
    text = html(
        "⭐ <b>{name}</b>: your ratings are saved. Still to rate: {count}.",
        name=item_set.name,
        count=len(_waiting(turn, await ratings.to_rate(turn, set_id))),
    )
    go_on = button(plain("⭐ Rate the options"), Action.RATE_NEXT, set_id)
    turn.show(Screen(text, [[go_on, *_to_study(turn, item_set)]]))


@on_button(Action.RATINGS, guarded=True)
async def show_ratings(turn: Turn, set_id: int, confirmed: int) -> None:
    item_set = await ratings.set_to_rate(turn, set_id)
    if not (confirmed or await ratings.has_read(turn, set_id)):
        question = html(
            "The results could sway you. Once you have seen them, you cannot rate what others "
            "have rated, or change such a rating."
        )
        yes = button(plain("📊 Show the results"), Action.RATINGS, set_id, True)
        turn.show(confirmation(question, yes, back(Action.STUDY, set_id)))
        return
    await ratings.note_reading(turn, set_id)
    text = lines(
        "⭐ " + bold(item_set.name),
        _ratings_block(await ratings.subjects(turn.session, set_id)),
        gap=2,
    )
    refresh = button(plain("🔄 Refresh"), Action.RATINGS, set_id, True)
    turn.show(Screen(text, [[refresh, *_to_study(turn, item_set)]]))


def _rating_line(writer: str, figures: Rated) -> str:
    return plain(
        "{name}: {reliability:.0%} reliable, plausibility {mean} ± {spread} ({ratings})",
        name=writer_name(writer),
        reliability=figures.reliability,
        mean=figure_or_dash(figures.plausibility),
        spread=figure_or_dash(figures.spread),
        ratings=counted("{n} rating", "{n} ratings", figures.ratings),
    )


def _agreement(name: str, agreement: Agreement) -> str:
    return plain(
        "{name}: the same in {share:.0%} of pairs, Fleiss’ κ {kappa}",
        name=name,
        share=agreement.observed,
        kappa=figure_or_dash(agreement.kappa),
    )


def _ratings_block(subjects: Sequence[Subject]) -> Markup:
    if not any(subject.ratings for subject in subjects):
        return rated_by(subjects)
    agreed = agreements([list(subject.ratings.values()) for subject in subjects])
    names = (plain("Right or wrong"), plain("Plausibility"))
    return lines(
        rated_by(subjects),
        *(_rating_line(name, rated(each)) for name, each in ratings.by_writer(subjects).items()),
        *(_agreement(name, each) for name, each in zip(names, agreed, strict=True) if each),
        "" if any(agreed) else html("Agreement needs a second teacher to rate the same options."),
        html(
            "\n<i>Reliable: rated as truly wrong. Plausibility runs from 0 to 2. κ is 1 for full "
            "agreement, and 0 for chance.</i>"
        ),
    )


@on_button(Action.PANEL, guarded=True)
async def panel(turn: Turn, set_id: int, is_open: int) -> None:
    item_set = await turn.class_set(set_id)
    if not is_open:
        await ratings.close_panel(turn, item_set)
        turn.toast = plain("The link no longer works.")
        await study(turn, set_id)
        return
    text = html(
        "Teachers who open this link can rate the options of <b>{name}</b>. They see its questions "
        "and keys, and nothing of your learners.\n\n{link}",
        name=item_set.name,
        link=turn.link(await ratings.panel_code(turn, item_set)),
    )
    close = button(plain("🔒 Close this link"), Action.PANEL, set_id, False)
    turn.show(Screen(text, [[*back(Action.STUDY, set_id), close]]))


async def follow_link(turn: Turn, code: str) -> None:
    await rate_next(turn, await ratings.join_panel(turn, code))
