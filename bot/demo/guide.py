"""Suggests what to try next, going only by what the three chats show.

It reads the bot's messages by the templates that wrote them, so it follows whoever strays from
the suggested lesson.
"""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from string import Formatter

from bot.chat import buttons, texts
from bot.demo.markup import parse
from bot.demo.phone import Phone

STAGES = ("Class", "Join", "Quiz", "Push", "Answer", "Results")

_SAMPLE = Path(__file__).with_name("sample.txt").read_text(encoding="utf-8")
# Each card, and what the two learners type for it.
_CARDS = {
    ("der Hund", "the dog"): ("dog", "The Dog"),
    ("das Eichhörnchen", "the squirrel"): ("the squirel", "the squirrel"),
    ("die Kuh", "the cow"): ("a cow", "the cat"),
    ("der Marienkäfer", "the ladybird"): ("lady beetle", "the ladybird"),
}
# A simulated learner has read the text, and leans towards its words.
_FAMILIAR_WORD_WEIGHT = 5


@dataclass(frozen=True)
class Action:
    """What one phone does: send `text`, or press the button with that data on a `message`."""

    phone: str
    text: str
    message: int | None = None


@dataclass(frozen=True)
class Step:
    stage: str
    advice: str
    label: str = ""
    actions: Sequence[Action] = field(default_factory=list)
    repeats: bool = False
    """One click goes on through the following steps, for as long as they repeat too."""


def next_step(teacher: Phone, *learners: Phone) -> Step:
    step = _lesson(teacher, learners)
    # Nothing is sent again while its reply is on the way.
    phones = (teacher, *learners)
    waiting = {phone.name for phone in phones if phone.messages and not phone.messages[-1].from_bot}
    return replace(step, actions=[act for act in step.actions if act.phone not in waiting])


def _lesson(teacher: Phone, learners: Sequence[Phone]) -> Step:
    classes = _said(teacher, texts.CLASS_MADE)
    if not classes:
        advice = "You play all three people. Start as the teacher: type a command, or click here."
        return Step("Class", advice, "Make class 8a", _send(teacher, "/newclass 8a"))
    joined = [name for learner in learners for name in _names(learner, texts.JOINED)]
    school_class = next((made for made in classes if made["name"] in joined), classes[-1])
    members = [phone for phone in learners if school_class["name"] in _names(phone, texts.JOINED)]
    sets = _sets(teacher)
    if not members or (not sets and len(members) < len(learners)):
        return _join([learner for learner in learners if learner not in members], school_class)
    if any(_shows(teacher, progress) for progress in (texts.WAITING, texts.WRITING)):
        return Step("Quiz", "The models are choosing gaps, and wrong options that tempt.")
    if not sets:
        advice = "Send /cloze with a title, and an English text below it. Or take the sample."
        return Step(
            "Quiz", advice, "Paste the sample", _send(teacher, f"/cloze Honeybees\n{_SAMPLE}")
        )
    name = sets[-1]
    pushes = _said(teacher, texts.PUSHED) + _said(teacher, texts.PUSHED_TO_NOBODY)
    if (name, school_class["name"]) not in [push.group("name", "school_class") for push in pushes]:
        command = f"/push {name} to {school_class['name']}"
        advice = "Only the teacher sees this preview. Drop what you don’t like, then push the set."
        return Step("Push", advice, "Push it to the class", _send(teacher, command))
    if busy := [member for member in members if name not in _names(member, texts.FINISHED)]:
        return Step(
            "Answer",
            "Answer on both phones, and get some wrong. Or let two simulated learners do it.",
            "Answer for me",
            [act for learner in busy for act in _answer(learner, learners.index(learner), teacher)],
            repeats=True,
        )
    return _afterwards(teacher, members, name)


def _join(learners: Sequence[Phone], school_class: re.Match[str]) -> Step:
    if asked := [learner for learner in learners if _shows(learner, texts.ASK_LEARNER_NAME)]:
        names = [Action(learner.name, learner.name) for learner in asked]
        return Step(
            "Join",
            "Each learner gives the name that the teacher will see.",
            "Type the names",
            names,
        )
    start = f"/start {school_class['link'].partition('start=')[2]}"
    advice = "Learners join by link. Click it in the teacher’s chat, or open it on both phones."
    return Step("Join", advice, "Open the link", [Action(phone.name, start) for phone in learners])


def _answer(learner: Phone, place: int, teacher: Phone) -> list[Action]:
    if _shows(learner, texts.TYPE_IT):
        question = learner.last.text.rpartition("\n\n")[2]
        typed = [answers[place] for (prompt, _), answers in _CARDS.items() if prompt in question]
        return _send(learner, typed[0] if typed else "no idea")
    if options := _presses(learner, buttons.Action.PICK):
        read = " ".join(message.text for message in teacher.messages if not message.from_bot)
        words = set(re.findall(r"\w+", read))
        weights = [_FAMILIAR_WORD_WEIGHT if label in words else 1 for label in options]
        return Random(learner.name + learner.last.text).choices([*options.values()], weights)
    return [*_presses(learner, buttons.Action.START).values()][:1] or _send(learner, "/todo")


def _afterwards(teacher: Phone, learners: Sequence[Phone], name: str) -> Step:
    if not _said(teacher, texts.APPEAL_WAITS):
        for learner in learners:
            if appeal := _presses(learner, buttons.Action.APPEAL).get(texts.APPEAL):
                advice = f"{learner.name} thinks that a rejected answer was right, and can say so."
                return Step("Answer", advice, "Ask the teacher", [appeal])
    elif not any(_said(teacher, decided) for decided in texts.DECIDED.values()):
        advice = "The teacher decides once, and everyone who typed that answer is marked again."
        if accept := _presses(teacher, buttons.Action.DECIDE).get(texts.ACCEPT):
            return Step("Answer", advice, "Accept it", [accept])
        return Step("Answer", advice, "Review it", _send(teacher, "/review"))
    results = [found for found in _said(teacher, texts.STATS) if found["name"] == name]
    if not results or int(results[-1]["finished"]) < len(learners):
        advice = "Everyone has finished. See what was hardest, and which wrong answers drew them."
        return Step("Results", advice, "Show the results", _send(teacher, f"/stats {name}"))
    if not any(_said(learner, texts.TYPE_IT) for learner in learners):
        cards = "".join(f"\n{prompt} = {answer}" for prompt, answer in _CARDS)
        advice = "That was a whole lesson. Word lists work too: learners type, and the bot marks."
        return Step("", advice, "Try a word list", _send(teacher, f"/vocab Animals{cards}"))
    return Step("", "Now try a text or a word list of your own. ☰ lists each phone’s commands.")


def _send(phone: Phone, text: str) -> list[Action]:
    return [Action(phone.name, text)]


def _presses(phone: Phone, action: buttons.Action) -> dict[str, Action]:
    """The buttons of one kind on the bot's latest message, by label."""
    return {
        button.text: Action(phone.name, button.data, phone.last.id)
        for button in phone.last.buttons
        if button.data and button.data.partition(":")[0] == action
    }


def _shows(phone: Phone, template: str) -> bool:
    return bool(_pattern(template).search(phone.last.text))


def _written(phone: Phone) -> list[str]:
    """All that the bot wrote, also where an edit has replaced it since."""
    return [text for message in phone.received for text in (*message.earlier_texts, message.text)]


def _said(phone: Phone, template: str) -> list[re.Match[str]]:
    return [found for text in _written(phone) if (found := _pattern(template).search(text))]


def _sets(teacher: Phone) -> list[str]:
    """The names of the teacher's sets, oldest first."""
    names: dict[str, None] = {}
    for text in _written(teacher):
        if found := _pattern(texts.PREVIEW).search(text):
            names[found["name"]] = None
        elif found := _pattern(texts.DELETED).search(text):
            names.pop(found["name"], None)
    return list(names)


def _names(phone: Phone, template: str) -> list[str]:
    return [found["name"] for found in _said(phone, template)]


@functools.cache
def _pattern(template: str) -> re.Pattern[str]:
    parts = Formatter().parse(parse(str(template), "HTML").text)
    fields = (re.escape(text) + (f"(?P<{name}>.+)" if name else "") for text, name, *_ in parts)
    return re.compile("^" + "".join(fields), re.MULTILINE)
