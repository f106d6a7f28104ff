"""What every command owes a script: clean streams, and a fault in one line."""

import json
import os
import signal
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from bot.cli import main, streams
from engine import extras, progress

CARDS = "die Brücke = the bridge\nдом = the house\n"
SHEET = "language\tanswer\ttyped\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.txt").write_text(CARDS, "utf-8")
    return tmp_path


def clozebot(*words, stdin=None):
    return CliRunner().invoke(main, words, stdin, catch_exceptions=False, terminal_width=80)


def process(*words, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", "bot", *words]
    return subprocess.Popen(command, env=os.environ | environment, **pipes)


def commands(group=main, path=()):
    yield path
    if isinstance(group, click.Group):
        context = click.Context(group)
        for name in group.list_commands(context):
            yield from commands(group.get_command(context, name), (*path, name))


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_each_help_is_whole(path):
    result = clozebot(*path, "--help")
    assert result.exit_code == 0
    assert "..." not in result.stdout.partition("Commands:")[2]


def test_help_and_the_library_import_nothing_heavy():
    code = (
        "import sys, engine; from bot.cli import main; main(['--help'], standalone_mode=False); "
        "sys.exit(' '.join({'numpy', 'sqlalchemy', 'telegram', 'tqdm'} & {*sys.modules}) or 0)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


def test_output_is_utf8_in_any_locale(folder):
    (folder / "in.tsv").write_text(SHEET + "fr\tl'été\tl'ete\n", "utf-8")
    output, _ = process("grade", "in.tsv", PYTHONIOENCODING="cp1252").communicate()
    assert "[été]" in output.decode()


def test_a_pipe_that_closes_early_is_no_fault(folder):
    (folder / "in.tsv").write_text(SHEET + "en\tgoat\tgoat\n" * 50_000)
    with process("grade", "in.tsv") as run:
        assert json.loads(run.stdout.readline())["verdict"] == "correct"
        run.stdout.close()
        assert run.stderr.read() == b""


def test_ctrl_c_ends_a_command_at_once_and_quietly(folder):
    (folder / "in.tsv").write_text(SHEET + "en\tgoat\tgoat\n" * 50_000)
    # A test run in the background would hand down that the signal is ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with process("grade", "in.tsv") as run:
        signal.signal(signal.SIGINT, before)
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert (run.stderr.read(), run.wait()) == (b"", -signal.SIGINT)


def test_a_workbook_is_not_written_to_a_terminal():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "bot", "convert", "cards.txt", "--to", "xlsx"]
    run = subprocess.run(command, stdout=theirs, stderr=subprocess.PIPE, timeout=120)
    os.close(ours)
    os.close(theirs)
    assert b"--output FILE.xlsx" in run.stderr


def test_long_work_shows_progress_on_standard_error_even_in_a_pipe(monkeypatch):
    monkeypatch.delenv(progress.QUIET)
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    result = clozebot("grade", "-", stdin=SHEET + "en\tgoat\tgoat\n" * 3)
    assert "Judging: 100%" in result.stderr
    assert len([*map(json.loads, result.stdout.splitlines())]) == 3


def test_input_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(streams, "MOST_MEGABYTES", 1)
    assert "over 1 MB" in clozebot("grade", "-", stdin="x" * 2**21).stderr


def test_a_fault_of_the_system_is_one_line(folder):
    (folder / "own.jsonl").write_text('{"stem": "A ____.", "key": "b", "distractors": ["c"]}')
    result = clozebot("train", "ranker", "own.jsonl", "--out", "cards.txt/model")
    assert (result.exit_code, result.stderr) == (1, "Error: Not a directory: cards.txt/model\n")


def test_convert_writes_through_a_link_and_does_not_replace_it(folder):
    (folder / "link").hardlink_to(folder / "cards.txt")
    assert clozebot("convert", "cards.txt", "--to", "gift", "-o", "link").exit_code == 0
    assert "{=the bridge}" in (folder / "cards.txt").read_text("utf-8")


def test_a_refused_conversion_leaves_the_old_output(folder):
    assert clozebot("convert", "cards.txt", "--to", "aiken", "-o", "cards.txt").exit_code == 1
    assert (folder / "cards.txt").read_text("utf-8") == CARDS
    assert "Is a directory" in clozebot("convert", "cards.txt", "--to", "csv", "-o", ".").stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_are_read_as_windows_saves_them(folder, encoding, monkeypatch):
    monkeypatch.setenv("CLOZEBOT_DATABASE_URL", "")  # So that it is put back afterwards.
    monkeypatch.delenv("CLOZEBOT_DATABASE_URL")
    (folder / ".env").write_text(f"CLOZEBOT_DATABASE_URL=sqlite:///{folder}/école.db\r\n", encoding)
    assert "école.db" in clozebot("export", "answers").stderr


@pytest.mark.parametrize(
    "words",
    [
        ("train", "grader", "cards.txt", "--out", "model"),
        ("train", "proofreader", "cards.txt", "--out", "model"),
        ("evaluate", "grader", "in.tsv", "--model", "."),
    ],
    ids=" ".join,
)
def test_a_command_names_the_extra_that_it_needs(folder, words, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    (folder / "in.tsv").write_text("language\tanswer\ttyped\tLabel\nen\tgoat\tgoat\tTrue\n")
    result = clozebot(*words)
    assert result.exit_code == 1
    assert "pip install 'clozebot[train]'" in result.stderr


def test_grade_says_which_languages_had_no_dictionary():
    result = clozebot("grade", "-", stdin=SHEET + "englsh\tgoat\tgoat\nGerman\tZiege\tZiege\n")
    assert result.stderr.endswith(": “englsh”.\n")
