import io

import aiohttp
import pytest

from bot.demo.api import LocalBotApi
from bot.demo.limits import MEGABYTE


def keyboard(rows=1, width=1, **button):
    button = {"text": "Go", **(button or {"callback_data": "go"})}
    return {"inline_keyboard": [[button] * width] * rows}


@pytest.mark.parametrize(
    ("path", "status"),
    [("bot1:wrong/getMe", 401), ("botnonsense/getMe", 404), ("bot{token}/sendPigeon", 404)],
)
async def test_a_wrong_token_or_method_is_refused(api, http, path, status):
    async with http.get(f"{api.url}/{path.format(token=api.token)}") as response:
        assert response.status == (await response.json())["error_code"] == status


@pytest.mark.parametrize(
    "params",
    [
        {"text": f"<b>{'x' * 4096}</b>", "parse_mode": "HTML"},
        {"text": "1 < 2"},
        {"text": "x", "reply_markup": keyboard(callback_data="é" * 32)},
        {"text": "x", "reply_markup": keyboard(width=8)},
        {"text": "x", "reply_markup": keyboard(rows=100)},
    ],
)
async def test_a_message_at_a_limit_passes(call, phone, params):
    assert (await call("sendMessage", chat_id=7, **params))["message_id"] == phone.last.id


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"text": ""}, "message text is empty"),
        ({"text": "<b> </b>", "parse_mode": "HTML"}, "text must be non-empty"),
        ({"text": "x" * 4097}, "message is too long"),
        ({"text": "🐝" * 2049}, "message is too long"),
        ({"text": "<b>x</b>" * 4097, "parse_mode": "HTML"}, "text is too long"),
        ({"text": "1 < 2", "parse_mode": "HTML"}, "can't parse entities"),
        ({"parse_mode": "Rich"}, "unsupported parse_mode"),
        ({"reply_markup": keyboard(callback_data="é" * 33)}, "BUTTON_DATA_INVALID"),
        ({"reply_markup": keyboard(callback_data="")}, "text buttons are unallowed"),
        ({"reply_markup": keyboard(url="javascript:go()")}, "BUTTON_URL_INVALID"),
        ({"reply_markup": keyboard(width=9)}, "reply markup is too long"),
        ({"reply_markup": keyboard(rows=101)}, "reply markup is too long"),
        ({"reply_markup": "Go"}, "can't parse reply keyboard markup"),
        ({"chat_id": 8}, "chat not found"),
    ],
)
async def test_a_message_past_a_limit_is_refused(call, phone, params, reason):
    refusal = await call("sendMessage", **{"chat_id": 7, "text": "x", **params})
    assert refusal.startswith(f"400 Bad Request: {reason}")
    assert phone.received == []


async def test_a_bot_writes_only_to_those_who_let_it(api, call):
    phone = api.phone(7, "Learner")
    hello = {"chat_id": 7, "text": "Hello"}
    assert "403 Forbidden: bot can't initiate conversation" in await call("sendMessage", **hello)
    phone.send("/start")
    phone.block()
    assert api.delivered[-1]["my_chat_member"]["new_chat_member"]["status"] == "kicked"
    assert await call("sendMessage", **hello) == "403 Forbidden: bot was blocked by the user"
    phone.unblock()
    await call("sendMessage", **hello)
    assert [message.text for message in phone.received] == ["Hello"]


async def test_an_edit_changes_the_message_in_place_and_must_change_something(call, phone):
    await call("sendMessage", chat_id=7, text="One", reply_markup=keyboard())
    message = phone.last
    target = {"chat_id": 7, "message_id": message.id}
    same = await call("editMessageText", **target, text="One ", reply_markup=keyboard())
    assert same.startswith("400 Bad Request: message is not modified")
    await call("editMessageText", **target, text="Two")
    assert (message.text, message.buttons) == ("Two", [])
    await call("editMessageReplyMarkup", **target, reply_markup=keyboard())
    assert (message.text, message.buttons[0].data) == ("Two", "go")


async def test_only_the_bots_own_existing_messages_can_be_edited(call, phone):
    theirs = await call("editMessageText", chat_id=7, message_id=phone.messages[0].id, text="x")
    assert theirs == "400 Bad Request: message can't be edited"
    missing = await call("editMessageText", chat_id=7, message_id=99, text="x")
    assert missing == "400 Bad Request: message to edit not found"


async def test_a_message_can_be_deleted_for_two_days(call, phone, clock):
    old = phone.messages[0]
    clock.now += 48 * 3600 + 1
    assert await call("deleteMessage", chat_id=7, message_id=phone.send("new").id) is True
    assert "can't be deleted" in await call("deleteMessage", chat_id=7, message_id=old.id)
    assert phone.messages == [old]


async def test_a_press_is_answered_once_briefly_and_soon(api, call, phone, clock):
    await call("sendMessage", chat_id=7, text="x", reply_markup=keyboard())

    def answer(**params):
        query = api.delivered[-1]["callback_query"]["id"]
        return call("answerCallbackQuery", callback_query_id=query, **params)

    phone.press(phone.last, "Go")
    assert await answer(text="x" * 201) == "400 Bad Request: MESSAGE_TOO_LONG"
    assert await answer(text="Right") is True
    assert "query is too old" in await answer()
    phone.press_data(phone.last, "forged")
    assert await answer() is True
    phone.press(phone.last, "Go")
    clock.now += 16
    assert "query is too old" in await answer()
    assert phone.toasts == ["Right", ""]


async def test_a_chat_takes_a_burst_and_then_one_message_a_second(api, call, phone, clock):
    for _ in range(11):
        await call("sendMessage", chat_id=7, text="x")
    assert len(phone.received) == 10
    assert api.calls[-1].reply["parameters"] == {"retry_after": 1}
    clock.now += 1
    await call("editMessageText", chat_id=7, message_id=phone.last.id, text="y")
    assert await call("sendMessage", chat_id=7, text="x") == "429 Too Many Requests: retry after 1"
    assert phone.last.text == "y"


async def test_all_chats_together_take_thirty_messages_a_second(api, call, clock):
    for user in range(1, 41):
        api.phone(user, "Learner").send("/start")
    for _ in range(2):
        for user in range(1, 41):
            await call("sendMessage", chat_id=user, text="x")
        clock.now += 1
    assert [made.status for made in api.calls] == ([200] * 30 + [429] * 10) * 2


async def test_rate_limits_can_be_turned_off(http):
    async with LocalBotApi(rate_limits=False) as api:
        api.phone(7, "Learner").send("/start")
        for _ in range(40):
            await http.post(f"{api.url}/bot{api.token}/sendMessage?chat_id=7&text=1")
    assert {made.status for made in api.calls} == {200}


async def test_a_planned_failure_strikes_once(api, call):
    api.fail_next("getMe", 502)
    api.fail_next("getMe", 429, "Slow down", retry_after=3)
    assert [await call("getMe"), await call("getMe")] == ["502 Bad Gateway", "429 Slow down"]
    assert api.calls[-1].reply["parameters"] == {"retry_after": 3}
    assert (await call("getMe"))["username"] == api.username


async def test_a_chats_own_menu_hides_the_default(api, call, phone):
    scope = {"type": "chat", "chat_id": 7}
    await call("setMyCommands", commands=[{"command": "help", "description": "Help"}])
    await call("setMyCommands", commands=[{"command": "push", "description": "Push"}], scope=scope)
    assert (phone.commands, api.phone(8, "Other").commands) == (["push"], ["help"])
    await call("deleteMyCommands", scope=scope)
    assert phone.commands == ["help"]


async def test_a_phone_has_a_language_and_sees_that_languages_menu(api, call, phone):
    german = api.phone(8, "Other", language="de")
    german.send("/start")
    assert api.delivered[-1]["message"]["from"]["language_code"] == "de"
    for name, language in (("help", ""), ("hilfe", "de")):
        menu = [{"command": name, "description": "?"}]
        await call("setMyCommands", commands=menu, language_code=language)
    assert (phone.commands, german.commands) == (["help"], ["hilfe"])


async def test_a_picture_has_no_text_to_edit(call, phone, png):
    await call("sendPhoto", chat_id=7, photo=phone.send_photo(png).file.id, caption="One")
    refusal = await call("editMessageText", chat_id=7, message_id=phone.last.id, text="Two")
    assert refusal == "400 Bad Request: there is no text in the message to edit"


@pytest.mark.parametrize(
    ("commands", "reason"),
    [
        ([{"command": "New", "description": "x"}], "BOT_COMMAND_INVALID"),
        ([{"command": "new", "description": ""}], "BOT_COMMAND_DESCRIPTION_INVALID"),
        ([{"command": "new", "description": "x"}] * 101, "BOT_COMMANDS_TOO_MUCH"),
    ],
)
async def test_a_bad_menu_is_refused(call, commands, reason):
    assert await call("setMyCommands", commands=commands) == f"400 Bad Request: {reason}"


async def test_a_file_past_twenty_megabytes_cannot_be_downloaded(call, phone):
    fits, too_big = (phone.send_file("a.txt", bytes(20 * MEGABYTE + more)) for more in (0, 1))
    assert "file_path" in await call("getFile", file_id=fits.file.id)
    assert await call("getFile", file_id=too_big.file.id) == "400 Bad Request: file is too big"


@pytest.mark.parametrize(
    ("kind", "size", "caption", "reason"),
    [
        ("document", 0, "", "file must be non-empty"),
        ("document", 1, "x" * 1025, "message caption is too long"),
        ("document", 50 * MEGABYTE + 1, "", "Request Entity Too Large"),
        ("photo", 10 * MEGABYTE + 1, "", "too big for a photo"),
        ("photo", 1, "", "IMAGE_PROCESS_FAILED"),
    ],
    ids=["empty", "caption", "big document", "big photo", "no picture"],
)
async def test_a_bad_upload_is_refused(api, http, phone, kind, size, caption, reason):
    form = aiohttp.FormData({"chat_id": "7", "caption": caption})
    form.add_field(kind, io.BytesIO(bytes(size)), filename="upload")
    async with http.post(f"{api.url}/bot{api.token}/send{kind.title()}", data=form) as response:
        assert reason in (await response.json())["description"]
