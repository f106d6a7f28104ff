import doctest
import inspect
import re
from pathlib import Path

import pytest

import engine
from engine import Card, ClozebotError, Distractor, Question

PAGE = Path(__file__).parents[1] / "docs" / "library.md"
QUESTION = Question("Bees make ____.", "honey", (Distractor("milk", "teacher"),))


def test_the_pages_examples_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted > 20
    assert failed == 0


@pytest.mark.parametrize("name", engine.__all__)
def test_the_page_gives_each_public_name_and_its_parameters(name):
    page, public = PAGE.read_text("utf-8"), getattr(engine, name)
    assert name in page
    if inspect.isfunction(public):
        listed = re.search(rf"`{name}\((.*)\)`", page)[1].replace("*, ", "").split(", ")
        assert [each.partition("=")[0] for each in listed] == [
            *inspect.signature(public).parameters
        ]


def test_what_is_written_to_a_path_is_read_from_it(tmp_path):
    cards = [Card("der Hund", "the dog"), Card("der Hund", "the hound")]
    (tmp_path / "unit.xlsx").write_bytes(engine.write_items(iter(cards), "XLSX").content)
    assert engine.read_items(str(tmp_path / "unit.xlsx")).items == cards


def test_a_blank_of_any_length_and_a_languages_name_give_the_same_options():
    usual = engine.wrong_options("Bile is made in the ____.", "liver")
    assert (
        engine.wrong_options("Bile is made in the ________.", "liver", language="English") == usual
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: engine.make_quiz("Bees make honey.", level="B2"), "choose from easy, medium"),
        (lambda: engine.make_quiz(" "), "The text is empty"),
        (lambda: engine.wrong_options("Bees make ____.", ""), '"key" is missing'),
        (lambda: engine.wrong_options("Il ____.", "sole", language="it"), "use en, "),
        (lambda: engine.write_items([QUESTION], "docx"), "choose from csv"),
        (lambda: engine.item_figures([QUESTION], [(1, 0, "jam")]), "“jam” is no option"),
        (lambda: engine.item_figures([QUESTION], [(1, 1, "milk")]), "at index 1"),
    ],
)
def test_an_unusable_argument_is_explained(call, message):
    with pytest.raises(ClozebotError, match=message):
        call()
