"""What the docs point to exists."""

import re
import shlex
from pathlib import Path

import click
import pytest

from bot.cli import main

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCED = re.compile(r"(?ms)^```.*?^```")
SOURCES = "bot|engine|benchmarks|tests|migrations|docs"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def code(page):
    """The lines of its blocks, and what stands between backticks."""
    blocks = "\n".join(FENCED.findall(page.read_text("utf-8"))).replace("\\\n", "")
    return [*blocks.splitlines(), *re.findall(r"`([^`]+)`", prose(page).replace("\n", " "))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    def exists(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\(([^):]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    assert [link for link in links if not exists(link)] == []


@each_page
def test_named_files_and_benchmarks_exist(page):
    text = "\n".join(code(page))
    paths = re.findall(rf"(?<![\w/.-])(?:{SOURCES})/[\w/.-]*\w", text)
    paths += [f"benchmarks/{name}" for name in re.findall(r"-m benchmarks\.([a-z_]+)", text)]
    assert [p for p in paths if not ((ROOT / p).exists() or (ROOT / f"{p}.py").exists())] == []


def unknown_word(line):
    """The first of a command line's commands and options that clozebot does not have."""
    command = main
    for word in shlex.split(line, posix=False):
        context = click.Context(command)
        if word.startswith("--"):
            if not any(word.partition("=")[0] in each.opts for each in command.get_params(context)):
                return word
        elif isinstance(command, click.Group) and re.fullmatch("[a-z]+", word):
            command = command.get_command(context, word)
            if command is None:
                return word
    return None


@each_page
def test_commands_and_their_options_exist(page):
    found = (re.search(r"(?:^|[$|] |bin/)clozebot ([^|#>&;]+)", text) for text in code(page))
    assert [line[0] for line in found if line and unknown_word(line[1])] == []


def test_a_wrong_command_or_option_is_noticed():
    assert unknown_word("train ranker own.jsonl --out model") is None
    assert unknown_word("train rankers") == "rankers"
    assert unknown_word("quiz story.txt --top 3") == "--top"
