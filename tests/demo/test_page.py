"""The page on its own: the test plays the bot."""

import asyncio

import aiohttp
import pytest
from playwright.async_api import expect

from bot.demo.page import TEACHER_ID, Page
from bot.demo.serving import serving

SCRIPT = "<img src=x onerror=\"document.title='run'\"><script>document.title='run'</script>"


@pytest.fixture
async def address(api):
    async with serving(Page(api).application()) as address:
        yield address


@pytest.fixture
def teacher(api, address):
    phone = api.phone(TEACHER_ID, "Teacher")
    phone.send("/start")
    return phone


@pytest.fixture
async def screen(browser_page, address):
    """The teacher's phone in the browser."""
    await browser_page.goto(address)
    return browser_page.get_by_role("region", name="Teacher")


@pytest.mark.parametrize(
    "headers", [{"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}]
)
async def test_other_sites_can_neither_read_nor_write(api, http, address, headers):
    read = await http.get(f"{address}/state", headers=headers)
    write = await http.post(f"{address}/phones/0/text", data="/start", headers=headers)
    assert (read.status, write.status, api.unacknowledged) == (403, 403, 0)


@pytest.mark.parametrize("path", ["0/text", "0/press?message=9", "0/file", "3/text"])
async def test_a_malformed_request_sends_nothing(api, http, address, path):
    response = await http.post(f"{address}/phones/{path}", data=" ")
    assert response.status in (400, 404)
    assert api.unacknowledged == 0


async def test_an_uploaded_page_is_saved_and_not_shown(http, address, teacher):
    file = teacher.send_file('a"\r\n.html', SCRIPT.encode()).file
    async with http.get(f"{address}/files/{file.id}") as response:
        assert response.content_type == "application/octet-stream"
        assert response.content_disposition.type == "attachment"


async def test_formatting_is_shown_and_markup_stays_text(call, teacher, screen):
    await screen.get_by_label("Message").fill(SCRIPT)
    await screen.get_by_label("Message").press("Enter")
    await expect(screen.locator(".from-user .text").last).to_have_text(SCRIPT)
    await call(
        "sendMessage",
        chat_id=TEACHER_ID,
        text=f"🐝 <b>bold <i>both</i></b> {SCRIPT.replace('<', '&lt;')}",
        parse_mode="HTML",
        reply_markup={"inline_keyboard": [[{"text": SCRIPT, "callback_data": "x"}]]},
    )
    await expect(screen.locator(".from-bot .text")).to_have_text(f"🐝 bold both {SCRIPT}")
    await expect(screen.locator(".text b i")).to_have_text("both")
    await expect(screen.locator(".key")).to_have_text(SCRIPT)
    await expect(screen.locator("img, script")).to_have_count(0)


async def test_a_press_gets_its_toast_and_its_edit(api, call, teacher, screen):
    buttons = {"inline_keyboard": [[{"text": "hive", "callback_data": "option:1"}]]}
    await call("sendMessage", chat_id=TEACHER_ID, text="Question", reply_markup=buttons)
    await screen.get_by_role("button", name="hive").click()
    await teacher.wait_for(lambda: "callback_query" in api.delivered[-1])
    query = api.delivered[-1]["callback_query"]
    assert query["data"] == "option:1"
    await call("answerCallbackQuery", callback_query_id=query["id"], text="Right")
    await expect(screen.get_by_role("status")).to_have_text("Right")
    await call("editMessageText", chat_id=TEACHER_ID, message_id=teacher.last.id, text="Done")
    await expect(screen.locator(".text")).to_have_text(["/start", "Done"])
    await expect(screen.locator(".key")).to_have_count(0)
    await call("deleteMessage", chat_id=TEACHER_ID, message_id=teacher.last.id)
    await expect(screen.locator(".text")).to_have_text(["/start"])


async def test_typing_the_menu_commands_and_join_links_all_send(api, call, teacher, screen):
    await call("setMyCommands", commands=[{"command": "stats", "description": "See results"}])
    link = f"https://t.me/{api.username}?start=c0de"
    await call("sendMessage", chat_id=TEACHER_ID, text=f"Try /help or share {link}.")
    await screen.get_by_label("Message").click()
    for key in ("a", "Shift+Enter", "b", "Enter"):
        await screen.page.keyboard.press(key)
    await screen.get_by_label("Commands").click()
    await screen.get_by_role("button", name="See results").click()
    await screen.get_by_role("link", name="/help").click()
    await screen.get_by_role("link", name=link).click()
    await screen.page.get_by_role("dialog").get_by_role("button", name="Learner B").click()
    await teacher.wait_for(lambda: len(api.delivered) == 5)
    messages = [update["message"] for update in api.delivered]
    assert {(message["from"]["first_name"], message["text"]) for message in messages[1:]} == {
        ("Teacher", "a\nb"),
        ("Teacher", "/stats"),
        ("Teacher", "/help"),
        ("Learner B", "/start c0de"),
    }


async def test_files_and_pictures_go_both_ways(api, http, teacher, screen, png):
    files = {"document": ("Wörter 8a.txt", b"Hund\tdog"), "photo": ("chart.png", png)}
    for kind, (name, content) in files.items():
        await screen.get_by_label("Message").fill(f"My {kind}")
        async with screen.page.expect_file_chooser() as chooser:
            await screen.get_by_label("Attach a file").click()
        await (await chooser.value).set_files({"name": name, "mimeType": "a/b", "buffer": content})
        await expect(screen.locator(".text").last).to_have_text(f"My {kind}")
        assert (teacher.messages[-1].kind, teacher.messages[-1].file.content) == (kind, content)

        form = aiohttp.FormData({"chat_id": str(TEACHER_ID)}, quote_fields=False)
        form.add_field(kind, content, filename=name)
        await http.post(f"{api.url}/bot{api.token}/send{kind.title()}", data=form)

    await expect(screen.locator(".from-bot img")).to_have_js_property("naturalWidth", 1)
    async with screen.page.expect_download() as started:
        await screen.locator(".from-bot .file").click()
    download = await started.value
    assert await asyncio.to_thread((await download.path()).read_bytes) == b"Hund\tdog"
    assert download.suggested_filename.endswith("rter 8a.txt")


async def test_a_narrow_window_shows_the_phone_that_acts_and_marks_the_others(
    call, teacher, screen
):
    page = screen.page
    await page.set_viewport_size({"width": 390, "height": 760})
    learner = page.get_by_role("region", name="Learner A")
    await expect(screen.get_by_label("Message")).to_be_in_viewport()
    await expect(learner).to_be_hidden()
    await call("sendMessage", chat_id=TEACHER_ID, text="https://t.me/a_bot?start=c0de")
    await page.get_by_role("button", name="Open the link").click()
    await expect(learner.get_by_text("c0de")).to_be_visible()
    await expect(page.locator("#tabs .unread")).to_have_text(["Learner B"])
    await page.get_by_role("button", name="Teacher").click()
    await expect(screen).to_be_visible()
