import pytest

from engine.reports.gradebook import Gradebook
from engine.reports.page import report_page
from engine.statistics.figures import AskedItem, GivenAnswer, analyse

MARKUP = '<script>document.title="x"</script><img src=x> {{ 1 + 1 }} ' + "W" * 200


@pytest.fixture
def show(browser_page):
    async def open_page(title, figures, book, translate=str, language="en"):
        await browser_page.set_viewport_size({"width": 320, "height": 640})
        html = report_page(title, figures, book, translate, language).decode()
        await browser_page.set_content(html)
        return browser_page

    return open_page


async def test_users_text_stays_text_and_fits_a_phone(show, results):
    for learners in 0, 1, 90:
        page = await show(MARKUP, *results(learners, 30, prompt=MARKUP, name=MARKUP))
        assert await page.locator("script, [src], link, [href]:not([href^='#'])").count() == 0
        assert await page.locator("h1").inner_text() == MARKUP
        assert await page.locator("tbody th").all_inner_texts() == [MARKUP] * learners
        assert await page.evaluate("document.documentElement.scrollWidth") == 320


async def test_the_hardest_item_leads_with_its_counts(show, results):
    figures, book = results(30)
    hardest = figures.hardest[0]
    page = await show("Rivers", figures, book)
    advice = page.locator(".reteach a").first
    assert f"{hardest.most_misleading.picks} answered" in await advice.inner_text()
    first = page.locator("article").first
    assert await advice.get_attribute("href") == f"#{await first.get_attribute('id')}"
    assert await first.locator("li b").all_inner_texts() == [
        str(response.picks) for response in hardest.responses
    ]
    bar, track = [await first.locator(part).first.bounding_box() for part in (".bar div", ".bar")]
    assert bar["width"] / track["width"] == pytest.approx(hardest.facility, abs=0.01)


async def test_labels_and_numbers_follow_the_language(show, results, shouting):
    figures, book = results(30)
    page = await show("Rivers", figures, book, shouting, "de")
    labels = await page.locator("h2, dt, .note, .facts span, footer p").all_inner_texts()
    assert len(labels) > 20
    assert all(label.startswith("«") for label in labels)
    assert await page.locator("dd").last.inner_text() == f"{figures.alpha:.2f}".replace(".", ",")


@pytest.mark.parametrize(("learners", "marked"), [(19, True), (20, False)])
def test_small_samples_are_marked(results, learners, marked):
    assert (b"small sample" in report_page("Rivers", *results(learners), str, "en")) is marked


def test_a_long_set_shows_totals_only_and_says_so(results):
    html = report_page("Rivers", *results(2, 60), str, "en")
    assert html.count(b"<td") == 4
    assert b"Only totals" in html


def test_an_item_that_was_only_given_up_on_is_retaught():
    figures = analyse([AskedItem(1, 1, "der Hund", "the dog")], [GivenAnswer(1, 1, "", 0)])
    page = report_page("Animals", figures, Gradebook([], []), str, "en").decode()
    assert page.count("Don’t know: 1") == 2
