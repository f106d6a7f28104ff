import pytest
from sqlalchemy import text

from bot.settings import Settings
from bot.store.inbox import InboxEntry
from bot.store.tables.school import SchoolClass
from bot.store.tables.work import Answer
from bot.transport import connection
from engine.errors import SetupError
from tests.bot.school import code_in


async def test_an_address_with_no_bot_api_is_not_blamed_on_the_token(api, monkeypatch):
    monkeypatch.setattr(connection, "TRIES", 1)
    with pytest.raises(SetupError, match=r"HTTP 404 with no Bot API reply.*CLOZEBOT_API_URL"):
        async with connection.connect(Settings(token=api.token, api_url=f"{api.url}/wrong")):
            pass


async def test_an_update_seen_twice_has_its_effect_once(school):
    learner, _ = await school.animals_lesson()
    await learner.take("the dog")
    before = len(learner.phone.received)
    await school.restart()
    school.api.deliver(school.api.delivered[-1])
    await school.settle()
    assert await school.count(Answer) == 1
    assert len(learner.phone.received) == before


async def test_an_unreadable_update_is_set_aside_and_blocks_nobody(
    school, teacher, expected_complaints
):
    expected_complaints.append("is set aside")
    school.api.deliver({"message": {"text": "no chat, no date"}})
    assert "is ready" in (await teacher.say("/newclass 8a")).text
    assert await school.count(InboxEntry, InboxEntry.payload.is_not(None)) == 1
    school.api.calls.clear()  # That update breaks the specification on purpose.


async def test_a_failing_update_is_undone_and_the_rest_of_its_batch_stands(
    school, teacher, expected_complaints
):
    expected_complaints.append("is set aside")
    async with school.database.write() as session:
        await session.execute(text("CREATE UNIQUE INDEX one_class ON classes (owner_id)"))
    for message in ("/newclass 8a", "/newclass 8b", "/classes"):
        teacher.phone.send(message)
    await school.settle()
    made, failed, listed = teacher.phone.received
    assert "is ready" in made.text
    assert "went wrong on my side" in failed.text
    assert [button.text for button in listed.buttons] == ["8a", "➕ New class"]
    assert await school.count(SchoolClass) == 1


@pytest.mark.parametrize(
    ("method", "status", "retry_after"),
    [("sendMessage", 429, 1), ("sendMessage", 502, None), ("getUpdates", 500, None)],
)
async def test_passing_faults_lose_no_reply_and_keep_the_order(
    school, teacher, expected_complaints, method, status, retry_after
):
    expected_complaints += ["trying again", "asks to wait"]
    school.api.fail_next(method, status, retry_after=retry_after)
    for name in "abc":
        teacher.phone.send(f"/newclass {name}")
    await school.settle()
    assert [message.text.split("🏫 ")[1][0] for message in teacher.phone.received] == [
        "a",
        "b",
        "c",
    ]
    assert any(call.status == status for call in school.api.calls)


async def test_a_deleted_question_comes_back_as_a_new_message(school):
    learner, _ = await school.rivers_lesson()
    first = await learner.tap("Start")
    school.api.fail_next("editMessageText", 400, "Bad Request: message to edit not found")
    second = await learner.tap("floats")
    assert second.id != first.id
    assert "2 of 3" in second.text


async def test_a_press_too_old_to_acknowledge_still_counts(school):
    learner, _ = await school.rivers_lesson()
    await learner.tap("Start")
    school.api.fail_next("answerCallbackQuery", 400, "Bad Request: query is too old")
    assert "2 of 3" in (await learner.tap("floats")).text


async def test_a_learner_who_blocked_the_bot_is_reported_and_finds_the_work_later(school, teacher):
    gone, present = await school.new_class()
    gone.phone.block()
    await school.add_questions()
    assert "blocked the bot: 1 learner" in (await teacher.say("/push Rivers to 8a")).text
    assert "Rivers" in present.last.text
    gone.phone.unblock()
    await gone.say("/todo")
    assert "1 of 3" in (await gone.tap("Rivers")).text


@pytest.mark.parametrize("rate_limits", [True])
async def test_a_push_keeps_to_the_rates(school, teacher):
    # With room to spare, as a busy machine bunches messages on their way.
    await school.restart(messages_per_second=20, chat_messages_per_second=1)
    code = code_in(await teacher.say("/newclass 8a"))
    learners = [school.user() for _ in range(35)]
    for learner in learners:
        learner.phone.send(f"/start {code}")
        learner.phone.send("Learner")
    await school.add_questions()
    await school.settle()
    await teacher.say("/push Rivers to 8a")
    assert all("📚 New work" in learner.last.text for learner in learners)
    sent = [call for call in school.api.calls if call.method == "sendMessage"]
    assert {call.status for call in sent} == {200}
