"""The things that a quiz is made of."""

from dataclasses import dataclass

BLANK = "____"


@dataclass(frozen=True)
class Gap:
    """A stem and its key, with the sentences around it. A stem with no blank is a question."""

    stem: str
    key: str
    prev: str = ""
    next: str = ""
    language: str = "en"

    def filled(self, word: str) -> str:
        if BLANK in self.stem:
            return self.stem.replace(BLANK, word, 1)
        return f"{self.stem} {word}"


@dataclass(frozen=True)
class Distractor:
    """A wrong option. `origin` names the generator and model version, or who wrote it."""

    text: str
    origin: str


@dataclass(frozen=True)
class Question:
    """With no distractors it is typed, and `hint` shows a lemma, first letters or a choice."""

    stem: str
    key: str
    distractors: tuple[Distractor, ...]
    spares: tuple[Distractor, ...] = ()  # further safe options, best first
    hint: str = ""
    grammar: bool = False  # the form is what is asked, so a wrong ending is no typo


@dataclass(frozen=True)
class Card:
    """A vocabulary card: the learner sees `prompt` and types `answer`."""

    prompt: str
    answer: str
