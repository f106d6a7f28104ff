"""Judging typed answers, in the library and as a command."""

from functools import cache, partial

import engine
from benchmarks.speed import inputs
from benchmarks.speed.rows import Row, Through, as_command, as_script, in_library
from benchmarks.usual import models
from engine.grading.sheet import COLUMNS
from engine.items import Card
from engine.language import LANGUAGES

JOB, BERT_PASS = "Judge typed answers", "bert-base"


def _cases(count):
    return inputs.portion(inputs.typed_cases(), count)


@cache
def _judge():
    for language in LANGUAGES:
        engine.judge(Card("Tisch", "table"), "hotel", language=language)
    return lambda cases: [
        engine.judge(Card(c["question"], c["answer"]), c["typed"], language=c["language"])
        for c in cases
    ]


@cache
def _usual_judge():
    models.verdicts([("table", "hotel")])
    return lambda cases: models.verdicts([(case["answer"], case["typed"]) for case in cases])


def _verdicts(output):
    return output.count(b'{"verdict"')


def rows(folder):
    def file(count):
        table = [COLUMNS, *([case[name] for name in COLUMNS] for case in _cases(count))]
        path = folder / "answers.tsv"
        path.write_text("\n".join(map("\t".join, table)), "utf-8")
        return path

    row = partial(Row, JOB, size=20, unit="answers", usual_name=BERT_PASS)
    yield row(
        Through.LIBRARY,
        ours=in_library(_judge, _cases),
        usual=in_library(_usual_judge, _cases),
        remembers=True,
    )
    yield row(
        Through.COMMAND,
        ours=as_command(lambda count: ("grade", file(count)), _verdicts),
        usual=as_script(models.grade_script, lambda count: [file(count)], _verdicts),
    )
