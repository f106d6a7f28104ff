"""Suggests what to try next, going only by what the three chats show.

The bot's wording changes with the language, so the cues are its links, its buttons' actions and
what the three people sent.
"""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from bot.chat.buttons import Action
from bot.demo.messages import Button, Message
from bot.demo.phone import Phone

STAGES = ("Class", "Join", "Quiz", "Push", "Answer", "Results")

_JOIN_LINK = re.compile(r"https://t\.me/\w+\?start=([\w-]+)")
_SAMPLE = "/cloze Honeybees\n" + Path(__file__).with_name("sample.txt").read_text("utf-8").strip()
# Each card, and what the two learners type for it.
_CARDS = {
    ("der Hund", "the dog"): ("dog", "The Dog"),
    ("das Eichhörnchen", "the squirrel"): ("the squirel", "the squirrel"),
    ("die Kuh", "the cow"): ("a cow", "the cat"),
    ("der Marienkäfer", "the ladybird"): ("lady beetle", "the ladybird"),
}
# A simulated learner has read the text, and leans towards its words.
_FAMILIAR_WORD_WEIGHT = 8


@dataclass(frozen=True)
class Move:
    """What one phone does: send `text`, or press the button with that data on a `message`."""

    phone: str
    text: str
    message: int | None = None


@dataclass(frozen=True)
class Step:
    stage: str
    advice: str
    label: str = ""
    moves: Sequence[Move] = field(default_factory=list)
    repeats: bool = False
    """One click goes on through the following steps, for as long as they repeat too."""


def next_step(teacher: Phone, *learners: Phone) -> Step:
    step = _lesson(teacher, learners)
    # Nothing is sent again while its reply is on the way.
    phones = (teacher, *learners)
    waiting = {phone.name for phone in phones if phone.messages and not phone.messages[-1].from_bot}
    return replace(step, moves=[move for move in step.moves if move.phone not in waiting])


def _lesson(teacher: Phone, learners: Sequence[Phone]) -> Step:
    starts = _class_links(teacher)
    if not starts:
        advice = "This is the real bot, on a stand-in for Telegram. You play all three people."
        return Step("Class", advice, "Make class 8a", _send(teacher, "/newclass 8a"))
    preview = _newest_preview(teacher)
    members = [learner for learner in learners if _has_joined(learner, starts)]
    if not members or (not preview and len(members) < len(learners)):
        return _join(learners, members, starts)
    if teacher.sent[-1].text == _SAMPLE and (not preview or preview.id < teacher.sent[-1].id):
        return Step("Quiz", "The models are choosing gaps, and wrong options that tempt.")
    if preview and any(_ever(member, Action.START, after=preview.id) for member in members):
        return _answering(teacher, members)
    if preview and (push := _latest_presses(teacher, Action.PUSH, after=preview.id - 1)):
        advice = "Only the teacher sees this preview. Change what you don’t like, then push it."
        return Step("Push", advice, "Push it to the class", push[:1])
    if any(_does(button, Action.PLAN, Action.PLAN_GO) for button in teacher.last.buttons):
        return Step("Push", "Push the set with its buttons, to the class that the learners are in.")
    advice = "Send /cloze with a title, and a text below it. Or take the sample."
    return Step("Quiz", advice, "Paste the sample", _send(teacher, _SAMPLE))


def _class_links(teacher: Phone) -> list[str]:
    """What opening each class's link sends."""
    return [
        f"/start {code}"
        for before, message in itertools.pairwise(teacher.messages)
        if message.from_bot and not before.text.startswith("/invite")
        for code in _JOIN_LINK.findall(message.text)
    ]


def _has_joined(learner: Phone, starts: Sequence[str]) -> bool:
    sent = (message.text for message in learner.sent)
    since = itertools.dropwhile(lambda text: text not in starts, sent)
    return any(not text.startswith("/") for text in since)


def _join(learners: Sequence[Phone], members: Sequence[Phone], starts: Sequence[str]) -> Step:
    opened = {phone: sent.text for phone in learners for sent in phone.sent if sent.text in starts}
    missing = [learner for learner in learners if learner not in members]
    if names := [Move(learner.name, learner.name) for learner in missing if learner in opened]:
        advice = "Each learner gives the name that the teacher will see."
        return Step("Join", advice, "Type the names", names)
    start = next(iter(opened.values()), starts[-1])
    advice = "Learners join by link. Click it in the teacher’s chat, or open it on both phones."
    return Step("Join", advice, "Open the link", [Move(phone.name, start) for phone in missing])


def _newest_preview(teacher: Phone) -> Message | None:
    """The message that first offered to push the newest set."""
    first: dict[str, Message] = {}
    for message in teacher.received:
        for button in (*message.earlier_buttons, *message.buttons):
            if _does(button, Action.PUSH, Action.PLAN):
                first.setdefault(str(button.data).split(":")[1], message)
    return next(reversed(first.values()), None)


def _answering(teacher: Phone, learners: Sequence[Phone]) -> Step:
    moves = [
        move for place, phone in enumerate(learners) for move in _answer(phone, place, teacher)
    ]
    if moves:
        advice = "Answer on both phones, and get some wrong. Or let two simulated learners do it."
        return Step("Answer", advice, "Answer for me", moves, repeats=True)
    return _appeal(teacher, learners) or _results(teacher, learners)


def _answer(learner: Phone, place: int, teacher: Phone) -> list[Move]:
    """A simulated learner's next move; none when they have finished."""
    shown = learner.last
    if options := [button for button in shown.buttons if _does(button, Action.PICK)]:
        read = {word for message in teacher.sent for word in re.findall(r"\w+", message.text)}
        weights = [_FAMILIAR_WORD_WEIGHT if option.text in read else 1 for option in options]
        (guess,) = Random(learner.name + shown.text).choices(options, weights)
        return [Move(learner.name, str(guess.data), shown.id)]
    for (prompt, _), answers in _CARDS.items():
        if prompt in shown.text.splitlines():
            return _send(learner, answers[place])
    if any(_does(button, Action.STOP) for button in shown.buttons):  # A card of the user's own.
        return _send(learner, "something else")
    return _latest_presses(learner, Action.START, after=shown.id - 1)[:1]


def _appeal(teacher: Phone, learners: Sequence[Phone]) -> Step | None:
    earlier = [button for message in teacher.received for button in message.earlier_buttons]
    if any(_does(button, Action.DECIDE) for button in earlier):
        return None
    advice = "The teacher decides once, and everyone who typed that answer is marked again."
    if decisions := _latest_presses(teacher, Action.DECIDE):
        return Step("Answer", advice, "Accept it", decisions[:1])
    if review := _latest_presses(teacher, Action.REVIEW):
        return Step("Answer", advice, "Review it", review[:1])
    for learner in learners:
        if appeals := _latest_presses(learner, Action.APPEAL):
            advice = f"{learner.name} thinks that a rejected answer was right, and can say so."
            return Step("Answer", advice, "Ask the teacher", appeals[-1:])
    return None


def _results(teacher: Phone, learners: Sequence[Phone]) -> Step:
    commands = [message.text.partition("\n")[0].partition(" ") for message in teacher.sent]
    # A learner's answer is typed, or shows as an edit.
    finished = max(
        message.edited or (0 if message.from_bot else message.date)
        for learner in learners
        for message in learner.messages
    )
    if not any(sent.text.startswith("/stats") and sent.date >= finished for sent in teacher.sent):
        titles = ["", *(title for name, _, title in commands if name in ("/cloze", "/vocab"))]
        advice = "See what was hardest, and which wrong answers drew the class."
        return Step("Results", advice, "Show the results", _send(teacher, f"/stats {titles[-1]}"))
    if all(name != "/vocab" for name, _, _ in commands):
        cards = "".join(f"\n{prompt} = {answer}" for prompt, answer in _CARDS)
        advice = "That was a whole lesson. Word lists work too: learners type, and the bot marks."
        return Step("", advice, "Try a word list", _send(teacher, f"/vocab Animals{cards}"))
    return Step("", "Now try a text or a word list of your own. ☰ lists each phone’s commands.")


def _send(phone: Phone, text: str) -> list[Move]:
    return [Move(phone.name, text)]


def _does(button: Button, *actions: Action) -> bool:
    return str(button.data).partition(":")[0] in actions


def _ever(phone: Phone, action: Action, *, after: int) -> bool:
    return any(
        _does(button, action)
        for message in phone.received
        if message.id > after
        for button in (*message.earlier_buttons, *message.buttons)
    )


def _latest_presses(phone: Phone, action: Action, *, after: int = 0) -> list[Move]:
    """The buttons for this action on the latest message that has any."""
    for message in reversed(phone.received):
        buttons = [button for button in message.buttons if _does(button, action)]
        if buttons and message.id > after:
            return [Move(phone.name, str(button.data), message.id) for button in buttons]
    return []
