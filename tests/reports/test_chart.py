import io

import numpy as np
import pytest
from PIL import Image, ImageColor

from engine.reports import chart
from engine.reports.chart import reteach_chart
from engine.reports.labels import bars, to_reteach
from engine.statistics.figures import AskedItem, GivenAnswer, analyse


def typed(*responses, prompt="der Hund"):
    answers = [GivenAnswer(n, 1, text, mark) for n, (text, mark) in enumerate(responses)]
    return analyse([AskedItem(1, 1, prompt, "the dog")], answers)


def pixels(figures, title="Animals", translate=str):
    with Image.open(io.BytesIO(reteach_chart(title, figures, translate)), formats=["PNG"]) as image:
        return np.array(image)


def test_bars_are_as_long_as_their_counts():
    picture = pixels(typed(*[("dog", 1)] * 2, *[("cat", 0)] * 6))
    right, misleading = (
        (picture == ImageColor.getrgb(chart.TINTS[tone])).all(axis=2).sum(axis=1).max()
        for tone in ("right", "misleading")
    )
    assert misleading / right == pytest.approx(3, rel=0.02)


@pytest.mark.parametrize("learners", [0, 1, 90])
@pytest.mark.parametrize("text", ["W" * 4000, "many words " * 400 + "____.", "a\nb\x00", ""])
def test_any_text_stays_inside_the_margins(results, learners, text):
    picture = pixels(results(learners, prompt=text)[0], title=text)
    assert len(picture) < chart.MAX_HEIGHT
    assert picture.min() < 100
    assert picture[:, -chart.MARGIN + 5 :].min() == picture[-20:].min() == 255


def test_a_long_stem_keeps_its_gap():
    first, second = (
        pixels(typed(("cat", 0), prompt="many words " * 40 + f"{word} ____ end"))
        for word in ("one", "two")
    )
    assert (first != second).any()


@pytest.mark.parametrize("letters", ["éñ", "łő", "αλ", "жы"])
def test_accents_greek_and_cyrillic_are_drawn(letters):
    first, second = (pixels(typed((letter, 0))) for letter in letters)
    assert (first != second).any()


def test_labels_are_translated(results, shouting):
    figures, _ = results(30)
    assert not np.array_equal(pixels(figures), pixels(figures, translate=shouting))


def test_only_items_with_mistakes_are_retaught(results):
    figures, _ = results(30)
    assert to_reteach(figures) == figures.hardest[:3]
    assert to_reteach(typed(("dog", 1))) == []


def test_rare_answers_are_counted_together_under_the_key():
    [item] = typed(("cat", 0), ("cat", 0), *((letter, 0) for letter in "abcdef")).items
    assert [(bar.text, bar.picks) for bar in bars(item, 4, str)] == [
        ("the dog", 0),
        ("cat", 2),
        ("a", 1),
        ("(other answers)", 5),
    ]


def test_many_right_answers_do_not_crowd_out_the_mistake():
    [item] = typed(("cat", 0), *((letter, 1) for letter in "abcdef")).items
    assert [(bar.text, bar.picks) for bar in bars(item, 3, str)] == [
        ("a", 1),
        ("(other right answers)", 5),
        ("cat", 1),
    ]


@pytest.mark.parametrize(
    ("prompt", "drawn"), [("犬", False), ("كلب", False), ("🐶", False), ("пёс 🐶", True)]
)
def test_items_in_a_script_that_the_font_lacks_get_no_chart(prompt, drawn):
    assert chart.can_draw(typed(("cat", 0), prompt=prompt)) is drawn


def test_what_the_font_lacks_is_never_a_box():
    figures = typed(("cat", 0))
    assert np.array_equal(pixels(figures, "Animals 🧪"), pixels(figures, "Animals"))
    assert np.array_equal(pixels(typed(("小狗", 0))), pixels(typed(("…", 0))))
