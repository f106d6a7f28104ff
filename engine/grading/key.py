"""A card made ready for judging."""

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
        if self.language.code == "de":
            forms += tuple(filter(None, map(self._object_moved, forms)))
        return forms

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

    def _object_moved(self, form: Form) -> Form | None:
        """German lists both "auf jdn. warten" and "warten auf"."""
        words, language = form.words, self.language
        at = next((n for n, word in enumerate(words) if word in language.prepositions), None)
        if at is None or form.sentence:
            return None
        if words[at + 1 : at + 2] in language.placeholders and len(words) > at + 2:
            return replace(form, words=words[:at] + words[at + 2 :] + words[at : at + 2])
        return None


key_for = lru_cache(maxsize=1024)(Key)
