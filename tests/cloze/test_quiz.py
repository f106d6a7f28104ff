import json
import re

import pytest
from click.testing import CliRunner
from nltk.stem import PorterStemmer

from bot.cli import main
from engine.cloze.limits import MAX_KEY_CHARACTERS, MAX_STEM_CHARACTERS
from engine.cloze.order import Order
from engine.cloze.quiz import make_quiz
from engine.errors import InputError
from engine.items import BLANK


@pytest.fixture(scope="module", params=["bees.txt", "lighthouse.txt"])
def lesson(request, texts, generator):
    text, steps = (texts / request.param).read_text("utf-8"), []
    quiz = make_quiz(text, generator, progress=lambda *step: steps.append(step))
    return text, quiz, steps


def unquoted(text):
    return re.sub(r'["\s]+', " ", text).strip()


def test_a_text_of_400_words_gives_ten_full_questions(lesson):
    _, quiz, _ = lesson
    assert (len(quiz.questions), quiz.notes) == (10, [])
    for question in quiz.questions:
        options = {question.key, *(distractor.text for distractor in question.distractors)}
        assert len(options) == 4
        assert max(map(len, options)) <= MAX_KEY_CHARACTERS
        assert question.stem.count(BLANK) == 1
        assert len(question.stem) <= MAX_STEM_CHARACTERS


def test_questions_are_the_texts_own_sentences_in_order_from_start_to_end(lesson):
    text, quiz, _ = lesson
    text = unquoted(text)
    places = [text.index(unquoted(q.stem.replace(BLANK, q.key))) for q in quiz.questions]
    assert places == sorted(set(places))
    assert {3 * place // len(text) for place in places} == {0, 1, 2}


def test_no_key_is_a_name_or_a_figure_or_shown_in_any_stem(lesson):
    _, quiz, _ = lesson
    keys = [question.key for question in quiz.questions]
    assert all(key.isalpha() and key.islower() for key in keys)
    assert len({PorterStemmer().stem(key) for key in keys}) == len(keys)
    shown = " ".join(question.stem for question in quiz.questions).lower()
    assert [key for key in keys if re.search(rf"\b{key}(s|e?d|ing)?\b", shown)] == []


def test_progress_only_rises_and_reaches_the_count(lesson):
    _, _, steps = lesson
    assert steps == sorted(steps)
    assert (steps[0], steps[-1]) == ((0, 10), (10, 10))


def test_the_decided_gap_is_preferred_to_the_open_one(generator):
    text = "She decided to go shopping with Jane. He unlocked the door with a rusty key."
    (question,) = make_quiz(text, generator, Order(1)).questions
    assert question.stem.startswith("He ")


def test_a_short_text_gives_fewer_questions_and_says_why(generator):
    quiz = make_quiz("The thirsty horse drank water from the river. It was hot.", generator)
    assert len(quiz.questions) == 1
    assert "1 of 10" in quiz.notes[0]
    assert "this text has 2" in quiz.notes[0]


@pytest.mark.parametrize("typed", [False, True])
def test_a_beginners_story_gives_most_of_a_quiz_and_its_instruction_none(generator, texts, typed):
    text = (texts / "picnic.txt").read_text("utf-8")
    questions = make_quiz(text, generator, Order(typed=typed)).questions
    assert len(questions) >= 7
    assert not any("text" in question.stem.replace(BLANK, question.key) for question in questions)


def test_a_sentence_of_another_list_item_is_never_added(generator):
    text = "1. Rain was pouring down outside.\n2. So she took her [umbrella]."
    (question,) = make_quiz(text, generator).questions
    assert question.stem == "So she took her ____."


def test_bracketed_words_are_the_gaps_whatever_the_count(generator):
    text = """Cows give us [milk] to drink.[1] The capital of France is [Paris].
        People first walked on the Moon in [1969]. He was too tired to [climb] the stairs."""
    quiz = make_quiz(text, generator, Order(2))
    assert [question.key for question in quiz.questions] == ["milk", "Paris", "1969", "climb"]
    assert quiz.questions[0].stem == "Cows give us ____ to drink."
    assert quiz.notes == []


def test_the_neighbouring_sentence_is_added_only_where_the_gap_needs_it(generator):
    text = """Rain was pouring down outside. So she took her [umbrella].
        The shop was far away. She had to pay for the bread with a credit [card]."""
    needy, decided = make_quiz(text, generator).questions
    assert needy.stem == "Rain was pouring down outside. So she took her ____."
    assert decided.stem == "She had to pay for the bread with a credit ____."


def test_each_bracketed_word_that_is_left_out_is_named_with_its_reason(generator):
    text = f"It takes [one] hour.\n\n[otter]\n\nWe saw [{'a very ' * 10}long thing] there."
    quiz = make_quiz(text, generator)
    assert quiz.questions == []
    too_long, alone, unsafe = quiz.notes
    assert re.search("“a very .*60 characters", too_long)
    assert re.search("“otter”.*sentence around it", alone)
    assert re.search("“one”.*surely wrong", unsafe)


def test_the_teacher_is_told_when_one_bracketed_word_shows_in_another_question(generator):
    quiz = make_quiz("The [heart] pumps [blood] around the body.", generator)
    assert len(quiz.questions) == 2
    assert "“heart”, “blood”" in quiz.notes[0]


@pytest.mark.parametrize("count", [0, 101])
def test_a_count_out_of_range_is_refused(generator, count):
    with pytest.raises(InputError, match="1 to 100"):
        make_quiz("The horse drank water from the river.", generator, Order(count))


def test_the_command_prints_the_same_quiz_as_json_and_as_text(texts, tmp_path):
    file = tmp_path / "saved by Notepad.txt"
    file.write_text((texts / "bees.txt").read_text("utf-8"), "utf-16", newline="\r\n")
    as_json = CliRunner().invoke(main, ["quiz", str(file), "--count", "2", "--json"])
    as_text = CliRunner().invoke(main, ["quiz", str(texts / "bees.txt"), "--count", "2"])
    rows = [json.loads(line) for line in as_json.stdout.splitlines()]
    assert [list(row) for row in rows] == [["stem", "key", "distractors"]] * 2
    for row, printed in zip(rows, as_text.stdout.strip().split("\n\n"), strict=True):
        assert row["stem"] in printed
        assert f"{printed[-1]}) {row['key']}" in printed


@pytest.mark.parametrize(("text", "cause"), [("", "no text"), ("Rivers and lakes", "0 of 10")])
def test_the_command_fails_with_one_line_when_no_question_can_be_made(text, cause):
    result = CliRunner().invoke(main, ["quiz", "-"], input=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
