import pytest

QUIZ = {
    "chat_id": -100,
    "question": "Bees live in a ____.",
    "options": [{"text": "hive"}, {"text": "den"}],
    "type": "quiz",
    "correct_option_ids": [0],
}


@pytest.fixture
def group(api):
    return api.group(-100, "8a")


@pytest.fixture
def member(api):
    return api.phone(7, "Teacher")


async def test_the_bot_hears_only_its_own_commands(api, call, group, member):
    for text in ("hello /push", "/push@other_bot", f"/push@{api.username}", "/stats"):
        group.send(member, text)
    heard = [update["message"] for update in api.delivered]
    assert [message["text"] for message in heard] == [f"/push@{api.username}", "/stats"]
    assert (heard[0]["chat"]["type"], heard[0]["from"]["id"]) == ("supergroup", 7)
    assert (await call("sendMessage", chat_id=7, text="Psst")).startswith("403")


def test_an_anonymous_admin_comes_as_the_shared_user(api, group, member):
    group.send(member, "/push", anonymously=True)
    message = api.delivered[-1]["message"]
    assert (message["from"]["id"], message["sender_chat"]["id"]) == (1087968824, -100)


async def test_a_toast_goes_to_whoever_pressed(api, call, group, member):
    buttons = {"inline_keyboard": [[{"text": "Go", "callback_data": "go"}]]}
    await call("sendMessage", chat_id=-100, text="Ready?", reply_markup=buttons)
    group.press(member, group.last, "Go")
    query = api.delivered[-1]["callback_query"]
    await call("answerCallbackQuery", callback_query_id=query["id"], text="Yes")
    assert (query["message"]["chat"]["id"], member.toasts) == (-100, ["Yes"])


async def test_a_group_takes_twenty_messages_a_minute(api, call, group, clock):
    for _ in range(21):
        await call("sendPoll", **QUIZ)
    assert len(group.received) == 20
    assert api.calls[-1].reply["parameters"] == {"retry_after": 3}
    clock.now += 3
    assert "poll" in await call("sendPoll", **QUIZ)


async def test_votes_arrive_as_totals_without_names(api, call, group):
    sent = await call("sendPoll", **QUIZ)
    for option in (1, 0, 1):
        group.vote(group.last, option)
    polls = [update["poll"] for update in api.delivered]
    assert {poll["id"] for poll in polls} == {sent["poll"]["id"]}
    totals = [[option["voter_count"] for option in poll["options"]] for poll in polls]
    assert totals == [[0, 1], [1, 1], [1, 2]]


async def test_a_poll_at_every_limit_passes(call, group):
    options = [{"text": "x" * 100}] * 12
    full = {"question": "x" * 300, "options": options, "explanation": "x\nx\n" + "x" * 196}
    await call("sendPoll", **QUIZ | full)
    assert len(group.last.poll.options) == 12


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"question": " "}, "question must be non-empty"),
        ({"question": "x" * 301}, "question length must not exceed 300"),
        ({"options": []}, "at least one"),
        ({"options": [{"text": "x"}] * 13}, "more than 12 options"),
        ({"options": [{"text": "x" * 101}]}, "options length must not exceed 100"),
        ({"correct_option_ids": []}, "wrong correct option ID"),
        ({"correct_option_ids": [2]}, "wrong correct option ID"),
        ({"explanation": "x" * 201}, "too long"),
        ({"explanation": "a\nb\nc\nd"}, "too long"),
    ],
)
async def test_a_poll_past_a_limit_is_refused(call, group, change, reason):
    assert reason in await call("sendPoll", **QUIZ | change)
    assert group.received == []
