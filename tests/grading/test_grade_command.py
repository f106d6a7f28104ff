import json

import pytest
from click.testing import CliRunner

from bot.cli import main

HEADER = "language\tquestion\tanswer\ttyped\n"


def grade(content, *options):
    return CliRunner().invoke(main, ["grade", "-", *options], input=content)


def verdicts(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line)["verdict"] for line in result.stdout.splitlines()]


def test_each_row_gives_one_line_with_verdict_and_reason():
    result = grade(HEADER + 'fr\t\tle pont\tpont\nen\tZiege\tgoat\t\nen\tZiege\tgoat\t"goat\n')
    assert verdicts(result) == ["typo", "wrong", "correct"]
    first = json.loads(result.stdout.splitlines()[0])
    assert first == {"verdict": "typo", "reason": "The article is missing."}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheets_file_is_read_whatever_its_header_order_and_encoding(encoding):
    text = "8a\r\n\r\nTyped\tNote\tANSWER\tLanguage\r\ndie Brücke\tx\tBrücke (f.)\tGerman\r\n\r\n"
    assert verdicts(grade(text.encode(encoding))) == ["correct"]


@pytest.mark.parametrize("sign", ";,")
def test_a_table_that_was_saved_as_csv_is_read_too(sign):
    table = 'language|answer|typed\nen|"mug, cup; beaker"|cup\nen|goat|\n'.replace("|", sign)
    assert verdicts(grade(table)) == ["correct", "wrong"]


def test_options_set_the_strictness():
    table = HEADER + "de\t\tdie Brücke\tBrücke\nde\t\tdie Brücke\tdie brücke\n"
    assert verdicts(grade(table)) == ["typo", "correct"]
    assert verdicts(grade(table, "--articles-optional", "--capitals")) == ["correct", "typo"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("language question answer typed\n", "separated by tabs"),
        ("language\tquestion\tanswer\n", "one column named typed"),
        (HEADER + "en\t\tgoat\tgoat\nen\tZiege\t\tgoat\n", "Line 3 has no answer"),
        ("language\tanswer\ttyped\tnote\nen\tgoat\n", "Line 2 has 2 fields"),
        (HEADER + "en\t\tgoat\tgo\tat\n", "Line 2 has 5 fields"),
    ],
)
def test_a_faulty_file_gets_a_message_and_no_verdicts(content, message):
    result = grade(content)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
