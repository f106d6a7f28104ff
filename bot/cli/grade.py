import json
from typing import BinaryIO

import click


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--articles-optional", is_flag=True, help="Accept a noun without its article.")
@click.option("--capitals", is_flag=True, help="Count a German noun in lower case as a typo.")
def grade(file: BinaryIO, articles_optional: bool, capitals: bool) -> None:
    """Judge the typed answers in FILE (- for standard input).

    FILE is tab-separated and unquoted, with the columns language, question, answer and typed.
    Prints one JSON line per row, with verdict (correct, synonym, typo or wrong) and reason.
    """
    from engine.formats.text import decode
    from engine.grading.judge import judge
    from engine.grading.sheet import read_sheet
    from engine.grading.verdict import Strictness

    strictness = Strictness(articles=not articles_optional, capitals=capitals)
    for row in read_sheet(decode(file.read())):
        judgement = judge(row.card, row.typed, language=row.language, strictness=strictness)
        line = {"verdict": judgement.verdict, "reason": judgement.reason}
        click.echo(json.dumps(line, ensure_ascii=False))
