"""The local Bot API as python-telegram-bot and the published specification see it."""

import pytest
import telegram

from bot.demo.api import Call
from tests.spec import check_calls

SENT = {"message_id": 1, "date": 1, "chat": {"id": 7, "type": "private"}}
HELLO = {"chat_id": 7, "text": "Hello"}


@pytest.fixture
def spec(shared):
    return shared / "telegram" / "bot-api-10.0.json"


@pytest.fixture
async def conversation(api, phone, png):
    """Every method and every kind of update, through python-telegram-bot's own client."""
    async with telegram.Bot(api.token, f"{api.url}/bot", f"{api.url}/file/bot") as bot:
        await bot.delete_webhook()
        await bot.set_my_commands([("help", "Help")], telegram.BotCommandScopeChat(7))
        await bot.delete_my_commands()
        await bot.send_chat_action(7, "typing")
        go = telegram.InlineKeyboardButton("Go", callback_data="1")
        buttons = telegram.InlineKeyboardMarkup([[go]])
        sent = await bot.send_message(7, "12", reply_markup=buttons)
        phone.press(phone.last, "Go")
        phone.edit(phone.send("a"), "b")
        phone.send_sticker()
        phone.send_photo(png)
        phone.send_file("words.txt", b"Hund\tdog", caption="/vocab")
        phone.block()
        phone.unblock()
        updates = await bot.get_updates()
        await updates[1].callback_query.answer("true")
        await sent.edit_text("<b>13</b>", parse_mode="HTML")
        await sent.edit_reply_markup(buttons)
        await (await bot.send_message(7, "Soon gone")).delete()
        words = await (await updates[6].message.document.get_file()).download_as_bytearray()
        await bot.send_document(7, bytes(words), filename="Wörter 8a.txt", caption="Yours")
        await bot.send_photo(7, png)
        group = api.group(-100, "8a")
        group.send(api.phone(8, "Lehrerin", language="de"), "/push", anonymously=True)
        await bot.send_poll(
            -100, "1?", ["2", "3"], type="quiz", correct_option_ids=[1], explanation="4"
        )
        group.vote(group.last, 0)
        await bot.get_updates()
        with pytest.raises(telegram.error.BadRequest, match="not modified"):
            await sent.edit_reply_markup(buttons)


async def test_python_telegram_bot_can_use_every_method(conversation, phone, png):
    text, document, photo = phone.received
    assert (text.text, text.buttons[0].data, phone.toasts) == ("13", "1", ["true"])
    assert (document.file.name, document.file.content) == ("Wörter 8a.txt", b"Hund\tdog")
    assert (photo.kind, photo.file.content) == ("photo", png)


async def test_every_call_reply_and_update_fits_the_specification(spec, conversation, api):
    assert len({call.method for call in api.calls}) == 15
    check_calls(api.calls, spec)


@pytest.mark.parametrize(
    ("method", "params", "result", "fault"),
    [
        ("sendPigeon", {}, True, "no such method"),
        ("sendMessage", {"chat_id": 7}, SENT, "sendMessage.text: missing"),
        ("sendMessage", HELLO | {"colour": "red"}, SENT, "colour: not in sendMessage"),
        ("sendMessage", HELLO | {"chat_id": True}, SENT, "True is not Integer"),
        ("sendMessage", HELLO | {"reply_markup": {"inline_keyboard": [[{}]]}}, SENT, "missing"),
        ("sendMessage", HELLO, SENT | {"date": 1.5}, "reply.date: 1.5 is not Integer"),
        ("deleteMyCommands", {"scope": {"type": "everyone"}}, True, "type: must be default"),
        ("getUpdates", {}, [{"update_id": 1, "message": SENT | {"chat": {}}}], "chat.id: missing"),
    ],
)
def test_the_check_finds_what_does_not_fit(spec, method, params, result, fault):
    with pytest.raises(AssertionError, match=fault):
        check_calls([Call(method, params, 200, {"ok": True, "result": result})], spec)


@pytest.mark.parametrize("reply", [{"ok": True, "result": True}, {"ok": False, "error_code": 400}])
def test_the_check_finds_a_malformed_error(spec, reply):
    with pytest.raises(AssertionError, match="getMe reply"):
        check_calls([Call("getMe", {}, 400, reply)], spec)
