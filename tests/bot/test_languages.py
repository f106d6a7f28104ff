import ast
import re
from datetime import UTC, datetime
from pathlib import Path
from string import Formatter
from zoneinfo import ZoneInfo

import pytest
from babel.messages.pofile import read_po

from bot.catalogues import LOCALES
from bot.chat.menus import LEARNER_MENU
from bot.chat.words import LANGUAGES, moment, speaking
from bot.classroom.times import read_time
from tests.bot.school import ANIMALS, code_in, labels

ROOT = Path(__file__).parents[2]
# How many templates each takes. Other modules have a `plain` of their own, so imports are followed.
TRANSLATING = {
    "engine.sentences.sentence": 1,
    "bot.chat.words.plain": 1,
    "bot.chat.words.html": 1,
    "bot.chat.words.counted": 2,
}
BERLIN = ZoneInfo("Europe/Berlin")


def templates_in(path):
    """The place and the template arguments of each translating call."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    for node in nodes:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
            name, dot, rest = ast.unparse(node.func).partition(".")
            if count := TRANSLATING.get(imported.get(name, f"{module}.{name}") + dot + rest):
                yield f"{module}:{node.lineno}", node.args[:count]


@pytest.fixture(scope="module")
def calls():
    paths = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("engine/**/*.py")]
    return [call for path in paths for call in templates_in(path)]


@pytest.fixture(scope="module", params=[code for code in LANGUAGES if code != "en"])
def entries(request):
    """English forms and their translations: one of each, or singular and plural."""
    with (LOCALES / f"{request.param}.po").open("rb") as source:
        messages = [m for m in read_po(source, abort_invalid=True) if m.id and not m.fuzzy]
    return dict((m.id, m.string) if m.pluralizable else ((m.id,), (m.string,)) for m in messages)


def is_literal(templates):
    return all(isinstance(template, ast.Constant) for template in templates)


def fixed_parts(template):
    return {
        "placeholders": {part[1:] for part in Formatter().parse(template) if part[1] is not None},
        "tags": re.findall(r"</?[a-z]+>", template),
        "commands": sorted(re.findall(r"(?<![\w<])/[a-z]+", template)),
        "emoji": re.findall("[\u2300-\u2bff\U0001f000-\U0001faff]", template),
    }


def test_every_template_is_a_literal(calls):
    assert [place for place, templates in calls if not is_literal(templates)] == []


def test_the_catalogue_has_every_sentence_and_no_others(calls, entries):
    used = {
        tuple(template.value for template in templates): place
        for place, templates in calls
        if is_literal(templates)
    }
    faults = [
        f"Missing, from {place}: {' / '.join(map(repr, forms))}"
        for forms, place in used.items()
        if not all(entries.get(forms, [""]))
    ]
    faults += [f"Obsolete: {forms[0]!r}" for forms in entries if forms not in used]
    assert not faults, "\n".join(faults)


def test_translations_keep_placeholders_tags_commands_and_emoji(entries):
    for forms, translations in entries.items():
        for english, translation in zip(forms, translations, strict=True):
            assert fixed_parts(translation) == fixed_parts(english), english


def test_the_times_that_a_refusal_suggests_can_be_typed(entries):
    now = datetime(2030, 3, 4, 9, tzinfo=UTC)
    examples = [
        example
        for (english, *_), (translation, *_) in entries.items()
        if re.search(r"“.*\d:\d\d", english)
        for example in re.findall("[„“](.+?)[“”]", translation)
    ]
    assert examples
    assert all(read_time(example, now, BERLIN) > now for example in examples)


def test_a_german_date_reads_as_germans_write_it():
    with speaking("de-AT"):
        assert moment(datetime(2030, 3, 8, 17, tzinfo=UTC), BERLIN) == "Fr. 8. März, 18:00"


async def test_a_learner_reads_german_while_the_teacher_reads_english(school, teacher):
    learner = school.user(language="de")
    code = code_in(await teacher.say("/newclass 8a"))
    assert (await learner.say(f"/start {code}")).text.endswith("Wie heißt du?")
    assert "Willkommen, Mia! Du bist in 8a." in (await learner.say("Mia")).text

    await teacher.say("/vocab Animals\nder Elefant = the elephant")
    assert "It is on its way to 1 learner." in (await teacher.say("/push Animals to 8a")).text
    assert learner.last.text == "📚 Neue Aufgabe: 1 Frage\nAnimals · Hausaufgabe · 8a"

    await learner.tap("Start")
    feedback = await learner.say("the elephnat")
    assert "Fast (halber Punkt). Achte auf die Schreibweise" in feedback.text


async def test_refusals_are_translated_with_the_sentences_inside_them(school):
    learner = school.user(language="de")
    assert (await learner.say("/stats")).text.startswith("Das ist für Lehrkräfte.")
    await learner.say("/mywords Tiere\nder Hund = the dog\ndie Katze = the cat\ndas Pferd =")
    notes = learner.phone.received[-2]
    assert "Zeile 3: „das Pferd“ wird ausgelassen: Eine Seite ist leer." in notes.text


async def test_settings_switch_the_messages_and_the_menu(school):
    def menu():
        return {entry["command"]: entry["description"] for entry in learner.phone.menu}

    learner = school.user(language="de")
    assert "Einstellungen" in (await learner.say("/settings")).text
    assert "✓ Deutsch" in labels(learner.last)
    german = menu()
    assert german["todo"] == "Deine offenen Aufgaben"

    assert "Settings" in (await learner.tap("English")).text
    assert menu() == LEARNER_MENU
    assert (await learner.say("/todo")).text.startswith("You are in no class.")

    await learner.say("/settings")
    assert "Einstellungen" in (await learner.tap("Deutsch")).text
    assert menu() == german


async def test_the_push_that_the_german_help_describes_works(school, teacher):

    await school.new_class(learners=1)
    await teacher.say(ANIMALS.replace("Animals", "Rivers"))
    await teacher.say("/settings")
    await teacher.taps("Deutsch", "Zeitzone")
    await teacher.say("Wien")
    help_text = (await teacher.say("/help")).text
    push, clauses = "/push Rivers an 8a", ["als Test", "bis Fr 18:00"]
    assert all(example in help_text for example in [push, *clauses])

    report = await teacher.say(" ".join([push, *clauses]))
    assert re.fullmatch(
        r"📤 Rivers · Test · 8a · Frist: Fr\. .+, 18:00\nDas Set geht an 1 Person\.", report.text
    )
