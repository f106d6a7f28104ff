import json
from functools import cache
from typing import BinaryIO

import click


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--articles-optional", is_flag=True, help="Accept a noun without its article.")
@click.option("--capitals", is_flag=True, help="Count a German noun in lower case as a typo.")
@click.option("--rules-only", is_flag=True, help="Use no model: only listed synonyms are known.")
def grade(file: BinaryIO, articles_optional: bool, capitals: bool, rules_only: bool) -> None:
    """Judge the typed answers in FILE (- for standard input).

    FILE is tab-separated and unquoted, with the columns language, question, answer and typed.
    Prints one JSON line per row, with verdict (correct, synonym, typo or wrong) and reason.
    """
    from engine.formats.text import decode
    from engine.grading.judge import judge
    from engine.grading.meaning import MeaningJudge
    from engine.grading.sheet import read_sheet
    from engine.grading.verdict import Strictness

    strictness = Strictness(articles=not articles_optional, capitals=capitals)
    meaning = cache(MeaningJudge.load)
    for language, card, typed in read_sheet(decode(file.read())):
        judgement = judge(card, typed, language=language, strictness=strictness)
        if not judgement.settled and not rules_only:
            judgement = meaning().judge(card, typed, language=language, strictness=strictness)
        line = {"verdict": judgement.verdict, "reason": judgement.reason}
        click.echo(json.dumps(line, ensure_ascii=False))
