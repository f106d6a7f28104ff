"""A card made ready for judging."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from engine.grading import reasons
from engine.grading.normalise import answer_key
from engine.grading.prompts import Prompt
from engine.grading.synonyms import synonyms
from engine.grading.variants import Route, Step, route
from engine.grading.verdict import Strictness
from engine.items import Card
from engine.language.notation import Form, read_forms
from engine.language.tables import Language
from engine.language.writing import Words, clean

MAX_SYNONYMS = 16


class Key:
    """What a card accepts. Each part is worked out when an answer first needs it."""

    def __init__(self, card: Card, language: Language, strictness: Strictness) -> None:
        self.card, self.language, self.strictness = card, language, strictness
        self.text = clean(card.answer)
        self.verbatim = answer_key(card.answer)

    @cached_property
    def prompt(self) -> Prompt:
        return Prompt.read(self.card.prompt)

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        forms = read_forms(self.text, self.language, self.card.prompt)
        moved = (replace(f, words=w) for f in forms if not f.sentence for w in self._moved(f.words))
        return (*forms, *moved)

    @cached_property
    def accepted(self) -> frozenset[Words]:
        """The answers that are right word for word."""
        return frozenset({self.language.words(self.text), *(form.words for form in self.forms)})

    @cached_property
    def routes(self) -> list[Route]:
        return [self._route(form) for form in self.forms]

    @cached_property
    def synonym_routes(self) -> list[Route]:
        found = (s for form in self.forms for s in synonyms(form, self.prompt, self.language))
        forms = list(dict.fromkeys(found))[:MAX_SYNONYMS]
        return [[[Step((), mark=reasons.SYNONYM)], *self._route(form)] for form in forms]

    def _route(self, form: Form) -> Route:
        return route(form, self.prompt, self.language, self.strictness)

    def _moved(self, words: Words) -> Iterator[Words]:
        """The same verb with its object in another place."""
        language, last = self.language, words[-1:]
        if last in language.placeholders and len(words) > 2 and words[-2] in language.particles:
            yield (*words[:-2], *last, words[-2])  # take off sth, take sth off
        at = next((n for n, word in enumerate(words) if word in language.prepositions), None)
        if language.code != "de" or at is None:
            return
        head, tail = words[:at], words[at + 2 :]
        if tail and words[at + 1 : at + 2] in language.placeholders:
            yield (*head, *tail, *words[at : at + 2])  # auf jdn. warten, warten auf jdn.
        elif head and not tail and (at == len(words) - 1 or last in language.placeholders):
            for placeholder in words[at + 1 :] or ("etw", "jdn", "jdm"):
                yield (*head[:-1], words[at], placeholder, head[-1])


key_for = lru_cache(maxsize=1024)(Key)
