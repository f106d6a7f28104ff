"""`clozebot grade`: verdicts on a table of typed answers."""

from typing import BinaryIO

import click

from bot.cli.streams import print_rows, text_of
from engine.library import judge


@click.command(short_help="Judge typed answers to vocabulary cards.")
@click.argument("file", type=click.File("rb"))
@click.option("--articles-optional", is_flag=True, help="Accept a noun without its article.")
@click.option("--capitals", is_flag=True, help="Count a German noun in lower case as a typo.")
@click.option("--rules-only", is_flag=True, help="Use no model: only listed synonyms are known.")
def grade(file: BinaryIO, **choices: bool) -> None:
    """Judge the typed answers in FILE (- for standard input).

    FILE is tab-separated and unquoted, with the columns language, question, answer and typed.
    Prints one JSON line per row, with verdict (correct, synonym, typo or wrong) and reason.
    """
    from engine.grading.sheet import read_sheet
    from engine.language.tables import code_of

    rows = read_sheet(text_of(file))
    judgements = (judge(row.card, row.typed, language=row.language, **choices) for row in rows)
    lines = ({"verdict": each.verdict, "reason": each.reason} for each in judgements)
    print_rows("Judging", lines, len(rows))
    if unknown := sorted(name for name in {row.language for row in rows} if not code_of(name)):
        names = ", ".join(f"“{name[:20]}”" for name in unknown[:5])
        click.echo(
            f"Judged with no dictionary, as they are not en, de, fr or es: {names}.", err=True
        )
