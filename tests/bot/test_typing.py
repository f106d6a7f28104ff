"""What is typed during a quiz costs a mark only if it was meant as the answer."""

import asyncio
import json
from datetime import timedelta

import pytest

from bot.store.inbox import RECEIPT_AWAITED, InboxEntry
from bot.store.tables.material import Draft
from bot.store.tables.work import Answer, Attempt, Ruling
from bot.transport.pace import Pace
from tests.bot.machine import eventually
from tests.bot.school import ANIMALS, labels

KITCHEN = "/vocab Kitchen\nder Löffel = the spoon\ndie Gabel = the fork\nhelfen = to help"


async def lesson(school, terms="", learners=1):
    joined = await school.new_class(learners=learners)
    await school.teacher.say("/settings")
    await school.teacher.tap("Time zone")
    await school.teacher.say("Berlin")
    await school.teacher.say(KITCHEN)
    await school.teacher.say(f"/push Kitchen to 8a {terms}")
    for learner in joined:
        await learner.tap("Start")
    return joined


@pytest.fixture
async def learner(school):
    return (await lesson(school))[0]


@pytest.fixture
def sending(school, monkeypatch):
    """While it is cleared, the bot's messages wait, as they do for a rate limit."""
    gate, room_in = asyncio.Event(), Pace.room_in
    gate.set()

    async def held_up(pace, chat_id):
        await gate.wait()
        await room_in(pace, chat_id)

    monkeypatch.setattr(Pace, "room_in", held_up)
    return gate


async def handled(school, updates):
    """Waits without `settle`, which would wait for the messages too."""

    async def is_done():
        waiting = (InboxEntry.update_id > 0, InboxEntry.handled_at.is_(None))
        return not school.api.unacknowledged and await school.count(InboxEntry, *waiting) == updates

    await eventually(is_done)


@pytest.mark.parametrize("first", ["typed", "tapped"])
@pytest.mark.parametrize("is_out_first", [False, True])
async def test_text_typed_while_the_next_card_is_held_up_is_not_its_answer(
    school, learner, sending, first, is_out_first
):
    sending.clear()
    school.wait(seconds=2)
    if first == "typed":
        learner.phone.send("the spoon")
    else:
        learner.phone.press(learner.last, "Don’t know")
    await handled(school, 0)
    school.wait(seconds=5)
    learner.phone.send("is it broken")
    await handled(school, 1)
    school.wait(seconds=1)
    if not is_out_first:
        school.wait(seconds=RECEIPT_AWAITED.total_seconds())
        await handled(school, 0)
    sending.set()
    await school.settle()
    assert "“is it broken”: it came before this question" in learner.last.text
    assert await school.count(Answer) == 1
    assert (await learner.say("the knife")).text.startswith("❌")


async def test_of_two_messages_in_a_row_the_second_answers_no_unseen_card(school, learner):
    learner.phone.send("the spoon")
    await learner.say("the ladle")
    assert "2 of 3" in learner.last.text
    assert await school.count(Answer) == 1


@pytest.mark.parametrize("hours", [-3, 3])
async def test_answers_count_though_the_bots_clock_differs_from_telegrams(school, learner, hours):
    school.api.cloud.clock = lambda: (school.clock() + timedelta(hours=hours)).timestamp()
    await learner.say("the spoon")
    await learner.say("the fork")
    assert "Kitchen: 3 of 3" in (await learner.say("to help")).text


async def test_an_answer_that_overtakes_the_receipt_for_its_card_counts(school, learner):
    def answer_at_once(call):
        if call.method == "sendMessage" and "2 of 3" in call.params["text"]:
            learner.phone.send("the knife")

    school.api.watchers.append(answer_at_once)
    await learner.say("the spoon")
    assert await school.count(Answer) == 2


@pytest.mark.parametrize(
    "text", ["??", "😂", "ok", "Wait, what?", "Stop!", "what does that mean?", "hä"]
)
async def test_talking_to_the_bot_uses_up_no_card_unless_it_is_meant(school, learner, text):
    assert "Type the answer, or tap a button" in (await learner.say(text)).text
    assert (await school.count(Answer), await school.count(Ruling)) == (0, 0)
    assert "2 of 3" in (await learner.tap("is my answer")).text
    assert await school.count(Answer, Answer.response == text) == 1
    assert await school.count(Attempt, Attempt.uncounted.is_not(None)) == 0


async def test_text_that_is_no_answer_or_list_yet_is_handed_over_and_erased(school, learner):
    await learner.say("what does that mean?")
    await learner.say("/mywords")
    await learner.tap("New list")
    await learner.say("das Glas = the glass")
    stored = json.loads((await learner.say("/mydata")).file.content)
    assert stored["not_counted_as_answers"] == [
        {"question": "der Löffel", "you_typed": "what does that mean?"}
    ]
    assert stored["unfinished_set"]["text"] == "das Glas = the glass"
    await learner.say("/forget")
    await learner.tap("Yes")
    assert (await school.count(Attempt), await school.count(Draft)) == (0, 0)


async def test_a_running_test_hides_what_was_not_counted(school):
    (learner,) = await lesson(school, "as test due tomorrow 18:00")
    await learner.say("*the spoon")
    stored = json.loads((await learner.say("/mydata")).file.content)
    assert stored["not_counted_as_answers"] == [{"hidden_until_the_test_ends": True}]


async def test_a_button_confirms_only_the_text_on_its_label(school, learner):
    earlier = await learner.say("oops")
    await learner.say("hello")
    await learner.tap("is my answer", earlier)
    assert await school.count(Answer) == 0


@pytest.mark.parametrize("text", ["*spoon", "the spoon*", "spoon", "The spoon"])
async def test_putting_the_last_answer_right_does_not_cost_the_next_card(school, learner, text):
    await learner.say("the spon")
    assert "the last question is done" in (await learner.say(text)).text
    assert (await learner.say("the fork")).text.startswith("✅")


async def test_a_star_buys_no_free_guess(learner):
    assert "not counted" in (await learner.say("*the spoon")).text


async def test_a_right_answer_needs_no_confirming_even_on_the_next_day(school, learner):
    school.wait(days=1)
    assert (await learner.say("spoon")).text.startswith("✅")
    school.wait(days=1)
    assert "Welcome back" in (await learner.say("any homework")).text
    await learner.say("the fork")
    assert "Kitchen: 3 of 3" in (await learner.say("help")).text


async def test_in_a_test_being_asked_gives_nothing_away(school):
    right, wrong = await lesson(school, "as test due tomorrow 18:00", learners=2)
    for learner, text in ((right, "help"), (wrong, "wait")):
        await learner.answer("the knife", "the spoon")
        assert "3 of 3" in (await learner.say(text)).text
        assert "handed in" in (await learner.tap("is my answer")).text


async def test_the_card_at_the_foot_of_the_chat_is_the_one_that_is_open(school, teacher, learner):
    card = learner.last
    await teacher.say(ANIMALS)
    await teacher.say("/push Animals to 8a")
    notice = learner.last
    await learner.say("the spoon")
    assert "der Hund" in (await learner.tap("Start", notice)).text
    assert "below" in learner.toast
    assert "die Gabel" in (await learner.tap("Don’t know", card)).text
    assert (await learner.say("the fork")).text.startswith("✅")


async def test_a_typed_shrug_is_a_dont_know_with_nothing_to_appeal(learner):
    assert "Counted as “Don’t know”" in (await learner.say("idk")).text
    assert not any("Accept" in label for label in labels(learner.last))


async def test_the_list_of_appeals_says_which_card_each_answer_was_for(learner):
    await learner.answer("the ladle", "idk", "to help", "idk", "idk")
    listed = await learner.tap("One of these was right")
    assert listed.text.endswith("?\n\nder Löffel → the ladle")


async def test_an_option_may_be_typed_instead_of_tapped(school):
    learner, _ = await school.rivers_lesson()
    await learner.tap("Start")
    assert "tap one of the buttons" in (await learner.say("b")).text
    assert (await learner.say("Floats.")).text.startswith("✅")
    learner.phone.send("spoon")
    assert "tap one of the buttons" in (await learner.say("wings")).text
    assert await school.count(Answer, Answer.option_id > 0) == await school.count(Answer) == 2


async def test_nobody_waits_for_a_worker_that_has_kept_a_classmate_waiting(school):
    first, second = await lesson(school, learners=2)
    before = school.clock.ahead  # Settling moves the clock on while feedback is held.
    assert "Provisional" in (await first.say("the ladle")).text
    after = school.clock.ahead
    assert "Provisional" in (await second.say("the scoop")).text
    assert before < after == school.clock.ahead


async def test_a_message_while_the_last_verdict_is_awaited_brings_the_ending(learner):
    await learner.tap("Don’t know")
    assert "Once more · 1 of 1" in (await learner.answer("the fork", "to help")).text
    learner.phone.send("the ladle")
    ending = (await learner.say("hello")).text
    assert "Provisional" in ending and "Kitchen: 2 of 3" in ending
    assert "taken out" not in ending
