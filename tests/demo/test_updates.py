import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.api import LocalBotApi
from bot.demo.limits import utf16_length

BUTTON = {"inline_keyboard": [[{"text": "▶ Start", "callback_data": "go"}]]}


def texts(updates):
    return [update["message"]["text"] for update in updates]


async def polling(api, call, **params):
    """A long poll that has reached the server."""
    before = api.cloud.changes.count
    task = asyncio.create_task(call("getUpdates", timeout=30, **params))
    assert await api.cloud.changes.until(lambda: api.cloud.changes.count > before, 10)
    return task


async def test_an_update_stays_until_a_higher_offset_is_asked_for(api, call, phone):
    phone.send("two")
    (first,) = await call("getUpdates", limit=1)
    assert first["message"]["entities"] == [{"type": "bot_command", "offset": 0, "length": 6}]
    assert texts(await call("getUpdates")) == ["/start", "two"]
    assert api.unacknowledged == 2
    assert texts(await call("getUpdates", offset=first["update_id"] + 1)) == ["two"]
    assert api.unacknowledged == 1


async def test_a_poll_gives_at_most_a_hundred_and_a_negative_offset_the_last(call, phone):
    for number in range(120):
        phone.send(str(number))
    assert len(await call("getUpdates", limit=500)) == 100
    assert texts(await call("getUpdates", offset=-1)) == ["119"]


async def test_a_long_poll_returns_when_someone_writes(api, call):
    poll = await polling(api, call)
    api.phone(1, "Teacher").send("hello")
    assert texts(await poll) == ["hello"]


async def test_a_second_poller_ends_the_first(api, call):
    first = await polling(api, call)
    assert await call("getUpdates") == []
    assert (await first).startswith("409 Conflict: terminated by other getUpdates request")


async def test_a_duplicate_is_served_although_its_id_was_acknowledged(api, call, phone):
    (update,) = await call("getUpdates")
    offset = update["update_id"] + 1
    assert await call("getUpdates", offset=offset) == []
    api.deliver(api.delivered[-1])
    assert await call("getUpdates", offset=offset) == [update]
    assert await call("getUpdates", offset=offset) == []


async def test_allowed_updates_hold_until_they_are_set_again(api, call, phone):
    await call("getUpdates", allowed_updates=["message"])
    await call("deleteWebhook", drop_pending_updates=True)
    await call("getUpdates")
    phone.edit(phone.messages[0], "/help")
    assert api.unacknowledged == 0
    await call("getUpdates", allowed_updates=[])
    phone.edit(phone.messages[0], "/stats")
    assert (await call("getUpdates"))[0]["edited_message"]["text"] == "/stats"


async def test_presses_are_kept_for_150_seconds_and_messages_for_a_day(api, call, phone, clock):
    await call("sendMessage", chat_id=7, text="Ready?", reply_markup=BUTTON)
    phone.press(phone.last, "Start")
    clock.now += 149
    assert (await call("getUpdates"))[1]["callback_query"]["data"] == "go"
    clock.now += 2
    assert texts(await call("getUpdates")) == ["/start"]
    clock.now += 24 * 3600
    assert api.unacknowledged == 0


async def test_a_press_on_a_deleted_message_comes_without_its_text(api, call, phone):
    await call("sendMessage", chat_id=7, text="Ready?", reply_markup=BUTTON)
    message = phone.last
    await call("deleteMessage", chat_id=7, message_id=message.id)
    phone.press(message, "Start")
    assert api.delivered[-1]["callback_query"]["message"].keys() == {"chat", "message_id", "date"}
    with pytest.raises(LookupError, match="0 buttons match 'Stop'"):
        phone.press(message, "Stop")


def test_a_phone_rewrites_a_paste_as_clients_do(phone):
    assert phone.send(" Hund\tdog\r\nKatze\tcat\n").text == "Hund dog\nKatze cat"
    with pytest.raises(ValueError, match="empty"):
        phone.send(" \n")


@given(st.sampled_from(["word ", "a = b\n", "🐝", "x🐝"]), st.integers(1, 5000))
def test_a_long_paste_is_split_with_nothing_lost(piece, times):
    phone = LocalBotApi().phone(1, "Teacher")
    phone.send(piece * times)
    parts = [message.text for message in phone.messages]
    assert max(map(utf16_length, parts)) <= 4096
    assert (piece[-1] if piece[-1].isspace() else "").join(parts) == (piece * times).strip()


async def test_waiting_ends_with_the_reply_or_shows_the_chat(call, phone):
    await asyncio.gather(
        phone.wait_for(lambda: phone.last.text == "Ready?"),
        call("sendMessage", chat_id=7, text="Ready?", reply_markup=BUTTON),
    )
    with pytest.raises(TimeoutError, match=r"bot: 'Ready\?' \[▶ Start\]"):
        await phone.wait_for(lambda: phone.toasts, timeout=0.01)
