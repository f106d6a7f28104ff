"""A set as quiz polls in a group chat, and their votes."""

from markupsafe import Markup
from telegram import Poll

from bot.chat.buttons import Action, button
from bot.chat.pages import Screen, lines, paged
from bot.chat.routes import on_button
from bot.chat.turn import Turn, call_in
from bot.chat.words import counted, html, plain
from bot.classroom import polls, pushing
from bot.store.polls import of_set
from engine.errors import InputError
from engine.sentences import sentence


@on_button(Action.PLAN_POLLS, guarded=True)
async def post_polls(turn: Turn, plan_id: int) -> None:
    plan = await turn.plan(plan_id)
    if plan.group_id is None:
        raise InputError(sentence("Polls are for group chats. Send this /push there."))
    item_set = await pushing.set_of(turn, plan)
    made, left_out = await polls.make_polls(turn, item_set, turn.random)
    await turn.session.delete(plan)
    for poll in made:
        right = {option.text for option in poll.item.offered if option.is_key}
        entry = call_in(
            plan.group_id,
            "sendPoll",
            question=poll.item.prompt,
            options=[{"text": text} for text in poll.options],
            type=Poll.QUIZ,
            is_anonymous=True,
            correct_option_ids=[n for n, text in enumerate(poll.options) if text in right],
        )
        entry.label, entry.broadcast = poll.label, True
        turn.send(entry)
    text = lines(
        counted(
            "📊 {n} poll is on its way to the group.",
            "📊 {n} polls are on their way to the group.",
            len(made),
        ),
        html("Left out, as typed, too long or too many: {count}.", count=left_out)
        if left_out
        else "",
    )
    turn.show(
        Screen(text, [[button(plain("📊 Poll results"), Action.POLL_RESULTS, item_set.id, 0)]])
    )


@on_button(Action.POLL_RESULTS)
async def poll_results(turn: Turn, set_id: int, page: int) -> None:
    item_set = await turn.class_set(set_id)
    blocks = [
        lines(
            Markup("<b>{}.</b> {}").format(poll.item.number, poll.item.prompt),
            *(
                f"{'✅' if text == poll.item.answer else '❌'} {text}: {votes}"
                for text, votes in zip(poll.options, poll.votes, strict=True)
            ),
        )
        for poll in await of_set(turn.session, set_id)
    ]
    heading = html(
        "📊 <b>{name}</b> in group polls. They are anonymous and count for no score.",
        name=item_set.name,
    )
    screen = paged(heading, blocks, page, Action.POLL_RESULTS, set_id)
    turn.show(screen.plus([button(plain("🔄 Refresh"), Action.POLL_RESULTS, set_id, page)]))
