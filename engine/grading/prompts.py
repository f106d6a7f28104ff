"""What a card's prompt gives away about its answer. Its language is not known."""

import re
from dataclasses import dataclass

from engine.language.writing import Words, clean, fold, split_words

_ARTICLES = frozenset(
    "the a an der die das ein eine le la les l' un une des el los las una".split()  # noqa: SIM905
)
# Left out of a prompt's phrases, so that "sich um jdn. kümmern" is "kümmern".
_FILLERS = _ARTICLES | frozenset(
    "to sb sth sich etw etwas jdn jdm jmdn jmdm se s' qc qn qch algo alguien".split()  # noqa: SIM905
)
_PREPOSITIONS = frozenset({"zu", "zur", "zum", "nach", "in", "ins", "bis", "au", "à", "al"})
_SUBJECTS = {
    "yo": "ich i je",
    "tú": "du you tu",
    "él": "er es he it il",
    "ella": "sie es she it elle",
    "usted": "sie you vous",
    "nosotros": "wir we nous",
    "nosotras": "wir we nous",
    "vosotros": "ihr you vous",
    "vosotras": "ihr you vous",
    "ellos": "sie they ils",
    "ellas": "sie they elles",
    "ustedes": "sie ihr you vous",
}
_INFINITIVE = re.compile(r"[a-zäöüßéèê]+(?:en|ern|eln|er|ir|re|ar|rse)")


def core(words: Words) -> Words:
    return tuple(word for word in words if word not in _FILLERS)


@dataclass(frozen=True)
class Prompt:
    words: Words
    phrases: frozenset[Words]  # Each listed meaning, without notes and small words
    is_noun: bool
    is_verb: bool
    starts_with_preposition: bool

    @classmethod
    def read(cls, prompt: str) -> "Prompt":
        text = re.sub(r"\([^()]*\)", " ", clean(prompt))
        written = split_words(text, ("l'", "s'"))
        words = tuple(map(fold, written))
        parts = (core(split_words(part, ("l'", "s'"))) for part in re.split("[,;/]", fold(text)))
        first = words[0] if words else ""
        ends_in_a_verb = len(words) > 2 and written[-1].endswith("en")  # Not "the garden".
        article = first in _ARTICLES and len(words) > 1 and not ends_in_a_verb
        noun = article or (first in _ARTICLES and written[-1].istitle())
        noun |= len(written) == 1 and written[0].istitle() and not first.endswith("n")
        verb = bool(written) and (first == "to" or bool(_INFINITIVE.fullmatch(written[-1])))
        return cls(
            words, frozenset(filter(None, parts)), noun, verb and not noun, first in _PREPOSITIONS
        )

    @property
    def has_object(self) -> bool:
        """Then its last word is the verb, and a preposition before it is only grammar."""
        return self.is_verb and len(core(self.words)) == 2 < len(self.words)

    @property
    def subjects(self) -> list[str]:
        """The Spanish pronouns that translate the one with which the prompt starts."""
        first = self.words[0] if len(self.words) > 1 else ""
        return [spanish for spanish, others in _SUBJECTS.items() if first in others.split()]
