"""The grammar words in a key, which every option repeats: "HAS lived", "THE sun", "girl'S"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from engine.language.english import function_words as closed
from engine.language.english.articles import indefinite_article
from engine.language.english.forms import inflect, readings
from engine.language.english.lexicon import Pos, zipf
from engine.language.english.tagging import Word, plain

_BEFORE_A_VERB = closed.BE | closed.HAVE | closed.DO | closed.MODALS | {"to", "not", "n't"}
_DEGREE = ("more", "most")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s$|(?<=s)['’]$")


@dataclass(frozen=True)
class Frame:
    lead: str  # With the space after it.
    core: str
    apostrophe: str

    @classmethod
    def around(cls, key: str, words: Sequence[Word]) -> Self:
        """The frame of `key`, whose tagged tokens are `words`."""
        helpers = next((at for at, w in enumerate(words) if w.plain not in _BEFORE_A_VERB), 0)
        first, _, rest = key.partition(" ")
        lead = ""
        if helpers and Pos.VERB in readings(words[helpers].plain):
            lead = key[: key.find(f" {words[helpers].text}") + 1]
        elif rest and (
            first.lower() in closed.ARTICLES or (first.lower() in _DEGREE and _is_graded(rest))
        ):
            lead = f"{first} "
        core = key.removeprefix(lead)
        owner = _POSSESSIVE.search(core)
        if owner is None or plain(core[: owner.start()]) in closed.FUNCTION_WORDS | {
            "let",
            "there",
        }:
            return cls(lead, core, "")
        return cls(lead, core[: owner.start()], owner[0][0])

    @property
    def has_indefinite_article(self) -> bool:
        return self.lead.lower() in ("a ", "an ")

    def off(self, text: str) -> str:
        """`text` without this frame or an article."""
        text = without_article(text)
        if text.lower().startswith(self.lead.lower()):
            text = text[len(self.lead) :]
        return _POSSESSIVE.sub("", text) if self.apostrophe else text

    def on(self, core: str) -> str | None:
        lead = self.lead
        comparative = inflect(core.lower(), "JJR") if lead.lower().strip() in _DEGREE else None
        if comparative and zipf(comparative) > zipf(core) - 2:
            return None  # Nobody says "more cheap".
        if self.has_indefinite_article:
            lead = f"{lead[0]}{indefinite_article(core)[1:]} "
        is_plural = core.endswith("s") and not core.endswith(("ss", "us", "is"))
        return f"{lead}{core}{self.apostrophe}{'s' if self.apostrophe and not is_plural else ''}"


def without_article(phrase: str) -> str:
    first, _, rest = phrase.partition(" ")
    return rest if rest and first.lower() in closed.ARTICLES else phrase


def _is_graded(word: str) -> bool:
    known = readings(plain(word))
    return known.get(Pos.ADJECTIVE, 0) + known.get(Pos.ADVERB, 0) > 0.5
