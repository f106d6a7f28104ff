"""Other right answers to a card, from a table of meanings at school level."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from engine.grading.prompts import Prompt, core
from engine.language.notation import Form
from engine.language.tables import Language, entries
from engine.language.writing import Words, fold, split_words


class _Sense(NamedTuple):
    words: Words
    synonyms: tuple[Words, ...]
    cues: frozenset[Words] | None  # One must be in the prompt. None for a word with one meaning.


def synonyms(form: Form, prompt: Prompt, language: Language) -> Iterator[Form]:
    head, bare = parted(form.words, language)
    senses = _senses(language)
    # "acordarse de algo" is also listed as "acordarse".
    keys = (bare, bare[:-1]) if bare[-1:] != form.words[-1:] and language.code != "en" else (bare,)
    cues = prompt.phrases | {phrase[-1:] for phrase in prompt.phrases if prompt.has_object}
    for sense in (sense for key in keys for sense in senses.get(key, ())):
        listed, _ = parted(sense.words, language)
        if (sense.cues is None or sense.cues & cues) and agree(head, listed, language):
            for words in sense.synonyms:
                article, noun = parted(words, language)
                if article in language.articles and not head:
                    yield Form(noun, language.articles[article] - {"s"})
                else:
                    yield Form(words, sentence=form.sentence)


def parted(words: Words, language: Language) -> tuple[str, Words]:
    """The article or "to", and the rest without placeholders."""
    led = len(words) > 1 and (words[0] in language.articles or words[0] == language.infinitive)
    rest = tuple(word for word in words[led:] if (word,) not in language.placeholders)
    return words[0] if led else "", rest


def agree(head: str, listed: str, language: Language) -> bool:
    """le tour is not la tour, and a present is not to present."""
    if head in language.articles and listed in language.articles:
        return bool(language.articles[head] & language.articles[listed])
    return not head or head == listed


@cache
def _senses(language: Language) -> Mapping[Words, list[_Sense]]:
    senses: dict[Words, list[_Sense]] = defaultdict(list)
    for cells in entries("meanings.txt") if language.code else ():
        own = cells.pop(str(language.code))
        translations = (fold(entry) for cell in cells.values() for entry in cell)
        cues = frozenset(core(split_words(text, ("l'", "s'"))) for text in translations)
        phrases = [language.words(entry) for entry in own]
        for entry, words in zip(own, phrases, strict=True):
            if others := tuple(phrase for phrase in phrases if phrase != words):
                sense = _Sense(words, others, cues if "*" in entry else None)
                senses[parted(words, language)[1]].append(sense)
    return senses
