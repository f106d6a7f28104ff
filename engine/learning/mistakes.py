"""Wrong answers that several learners typed, as options for the same gap or card.

Other learners will read them, so what is offered is never the text that was typed: it is one word
of the dictionary, written again in the manner of the key.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.cloze.set_options import first_meaning, look, wrong
from engine.distractors.generator import Generator
from engine.distractors.screen import touchy_words as touchy
from engine.distractors.screen.decency import is_indecent
from engine.grading.key import key_for
from engine.grading.meaning.classifier import Classifier
from engine.grading.meaning.listings import is_school_word
from engine.grading.review import FAMILIAR_ZIPF, is_shrug
from engine.grading.verdict import Strictness
from engine.items import Card, Distractor, Gap, Question
from engine.language import LANGUAGES
from engine.language.english.forms import readings
from engine.language.english.lexicon import Pos
from engine.language.lexicon import lexicon
from engine.language.morphology import MODULES, morphology, table
from engine.language.tables import language_of
from engine.language.writing import clean
from engine.learning.renewal import MISTAKE_ORIGIN

# Of a question's wrong options. One stays the generator's, in case the class's slip is its own.
MOST_OFFERED = 2
_UNKIND = touchy.CLINICAL | touchy.CRUEL | touchy.INSULTS | (touchy.GROUPS - touchy.EVERYDAY)


def dictionary_word(typed: str, code: str | None) -> str | None:
    """The answer in lower case, if it is one decent word with at most an article or "to"."""
    language = language_of(code)
    words = language.words(clean(typed))
    if code is None or code not in LANGUAGES or not words or is_shrug(words):
        return None
    *lead, word = words
    if len(lead) > 1 or not {*lead} <= {*language.articles, language.infinitive}:
        return None
    entry = language.lexicon[word]
    if not (word.isalpha() and entry.vouched and entry.zipf >= FAMILIAR_ZIPF):
        return None
    is_fit = _is_fit_abroad(word, code) if code in MODULES else _is_fit_in_english(word)
    return " ".join(words).replace("' ", "'") if is_fit else None


def _is_fit_in_english(word: str) -> bool:
    """No names, but for those that every course teaches: a classmate's would be a taunt."""
    english, shares = language_of("en"), readings(word)
    is_name = not shares or shares.get(Pos.NAME, 0) > 0.5
    return (
        (not is_name or is_school_word((word,), english))
        and not is_indecent(word)
        and _UNKIND.isdisjoint({word, english.lexicon.lemma(word)})
    )


def _is_fit_abroad(word: str, code: str) -> bool:
    known, own, english = morphology(code), lexicon(code)[word], lexicon("en")[word]
    return bool(known.readings(word)) and not (
        known.is_indecent(word)
        or known.is_listed(word, "touchy")
        or re.match(table(code)["peoples"], word)
        # Children swear in English in every lesson, and the dictionaries have those words too.
        or (english.zipf > own.zipf and is_indecent(word))
    )


def _words(typed: Sequence[str], code: str | None) -> list[str]:
    return list(dict.fromkeys(filter(None, (dictionary_word(text, code) for text in typed))))


def for_gap(gap: Gap, typed: Sequence[str], generator: Generator) -> list[str]:
    """Those that pass the screen and the gate, as any generated option must."""
    words = _words(typed, gap.language)
    return generator.vet(gap, words) if words else []


def for_card(card: Card, typed: Sequence[str], code: str | None, judge: Classifier) -> list[str]:
    """A card has no sentence for the gate to read, so the judge of meaning stands in for it."""
    key, own = key_for(card, language_of(code), Strictness()), look(card, code)
    written = (Card("", _written_like(card, word)) for word in _words(typed, code))
    safe = (
        other
        for other in written
        if look(other, code).has_lead == own.has_lead and judge.rules_out(key, other.answer)
    )
    return [other.answer for other in wrong(card, safe, code)]


def _written_like(card: Card, answer: str) -> str:
    """With the card's capitals, or they would tell the key from the rest."""
    model = first_meaning(card.answer).split() or [""]
    lead, space, word = answer.rpartition(" ")
    answer = lead + space + (word.capitalize() if model[-1].istitle() else word)
    return answer[0].upper() + answer[1:] if model[0].istitle() else answer


def offering(question: Question, mistakes: Sequence[str]) -> Question:
    """The question with the commonest `mistakes` ahead of its generated options."""
    found = [Distractor(text, MISTAKE_ORIGIN) for text in mistakes]
    taken = {text.casefold() for text in mistakes}
    rest = [o for o in (*question.distractors, *question.spares) if o.text.casefold() not in taken]
    count = len(question.distractors)
    ranked = [*found[:MOST_OFFERED], *rest]
    spares = (*found[MOST_OFFERED:], *ranked[count:])
    return replace(question, distractors=tuple(ranked[:count]), spares=spares)
