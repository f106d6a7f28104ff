"""Writing questions, in the library and as commands."""

import json
from functools import cache, partial

import engine
from benchmarks.speed import inputs
from benchmarks.speed.inputs import TEXT_GAPS, TEXT_WORDS, WARM_UP
from benchmarks.speed.rows import (
    Row,
    Through,
    as_command,
    as_script,
    exactly,
    in_library,
    nearly_all,
)
from benchmarks.usual import models

QUIZ, OPTIONS, FILL_MASK = "Quiz of 10 from a text", "Options for given gaps", "fill-mask"


@cache
def _warm_up():
    for text in (WARM_UP, inputs.unmarked(WARM_UP)):
        engine.make_quiz(text, 1)


def _generator():
    from engine.distractors.serving import serving_generator
    from engine.models.threads import one_numpy_thread

    _warm_up()
    one_numpy_thread()  # From now on, as in the worker.
    return serving_generator()


def _quiz_writer():
    _warm_up()
    return lambda order: engine.make_quiz(*order).questions


def _option_writer():
    _warm_up()
    return lambda gaps: [engine.wrong_options(gap.stem, gap.key) for gap in gaps]


@cache
def _usual_quiz_writer():
    models.quiz(WARM_UP, 1)
    return lambda order: models.quiz(*order)


def _usual_options():
    _usual_quiz_writer()
    return lambda gaps: models.options([(gap.stem, gap.key) for gap in gaps])


def _usual_option_writer():
    write = _usual_options()
    return lambda gaps: [write([gap])[0] for gap in gaps]


def _whole(options):
    return sum(len(wrong) >= 3 for wrong in options)


def _whole_lines(output):
    return _whole(json.loads(line)["distractors"] for line in output.splitlines())


def quiz(folder):
    def order(words):
        return inputs.text(words), 10

    def file(words):
        path = folder / "text.txt"
        path.write_text(inputs.text(words), "utf-8")
        return path

    row = partial(Row, QUIZ, size=TEXT_WORDS, unit="words", usual_name=FILL_MASK)
    yield row(
        Through.LIBRARY,
        ours=in_library(_quiz_writer, order),
        usual=in_library(_usual_quiz_writer, order),
        expected=exactly(10),
        remembers=True,
    )
    yield row(
        Through.COMMAND,
        ours=as_command(lambda words: ("quiz", file(words), "--json"), _whole_lines),
        usual=as_script(models.quiz_script, lambda words: [file(words)], _whole_lines),
        expected=exactly(10),
    )


def long_quiz(folder):
    def order(count):
        return inputs.text(TEXT_WORDS * count // 5), count

    ours, usual = in_library(_quiz_writer, order), in_library(_usual_quiz_writer, order)
    job = "Quiz with a question every 80 words"
    yield Row(job, Through.LIBRARY, 5, "questions", ours, usual, FILL_MASK, remembers=True)


def options(folder):
    def file(count):
        rows = ({"stem": gap.stem, "key": gap.key} for gap in inputs.gaps(count))
        path = folder / "gaps.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        return path

    row = partial(Row, OPTIONS, size=TEXT_GAPS, unit="gaps", usual_name=FILL_MASK)
    yield row(
        Through.LIBRARY,
        ours=in_library(_option_writer, inputs.gaps, _whole),
        usual=in_library(_usual_option_writer, inputs.gaps, _whole),
        usual_name=f"{FILL_MASK}, a call for each",  # As `wrong_options` takes one gap.
        expected=nearly_all,
        remembers=True,
    )
    yield row(
        Through.COMMAND,
        ours=as_command(lambda count: ("distractors", file(count)), _whole_lines),
        usual=as_script(models.options_script, lambda count: [file(count)], _whole_lines),
        expected=nearly_all,
    )


def ranking(folder):
    ours = in_library(lambda: _generator().rank, inputs.gaps, _whole)
    usual = in_library(_usual_options, inputs.gaps, _whole)
    job = "Options without the gate"
    yield Row(job, Through.LIBRARY, TEXT_GAPS, "gaps", ours, usual, FILL_MASK, remembers=True)


def card_choices(folder):
    @cache
    def chooser():
        from engine.cloze.cards import card_options

        choose = partial(card_options, language="en", generator=_generator())
        choose(inputs.cards(2))
        return choose

    ours = in_library(chooser, inputs.cards, _whole)
    job = "Cards as multiple choice"
    yield Row(job, Through.LIBRARY, 20, "cards", ours, expected=nearly_all, remembers=True)
