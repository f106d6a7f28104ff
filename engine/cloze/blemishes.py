"""Why a teacher would rather not send a sentence as a question, whatever its gap."""

import re

from engine.cloze.sentences import Sentence
from engine.distractors.screen import touchy_words as touchy
from engine.distractors.screen.decency import is_indecent
from engine.language.english.function_words import words
from engine.language.english.tagging import plain_words
from engine.language.lexicon import lexicon
from engine.language.morphology import table
from engine.language.words import variants
from engine.language.writing import fold

_UPSETTING = (
    touchy.CRUEL - words("batter butcher eradicate execute poison sterilize whip")
) | touchy.INSULTS | words("""amputate bomb cannabis cocaine corpse gunman heroin marijuana rape
    shooting terrorist""")  # fmt: skip
# Below this Zipf frequency, a word that no dictionary has is likelier a typo than a term.
_NEVER_SEEN = 2.0
_BADLY_TYPED = re.compile(
    r"""
    [a-z]{2}[.,;:!?][A-Za-z]{2}     # No space after a mark.
    | \w\ [.,](?!\d)                # A space before one.
    | [a-z]{3}[.!?]\ [a-z]          # Two sentences, the second without a capital.
    | [.!?]["”]?[A-Z][a-z] | \ ["”][.,]
    | [a-z],?\ (?:He|She|It|We|They|You|This|There|When|Then|But)\ [a-z]   # No stop between two.
    | \b(?:of|in|on|with|for|to)\ (?:it|you|they)['’](?:s|re)\b
    | \b(the|a|an|of|to|and)\ \1\b
    | ([,;:])\2 | --
    """,
    re.VERBOSE,
)
_CUT_FROM_MORE = re.compile(r"…|\.\.\.|\(|;")
_NAME_OR_FIGURE = re.compile(r"(?<= )[A-Z]\w+|\d[\d.,]*")
_NAMES_FOR_FREE = 3
# What a worksheet says to its reader, in each language.
_INSTRUCTION = re.compile(
    r"""(?:(?:Now|First|Then),?\ )?
    (?:read|fill\ in|complete|answer|choose|underline|match|listen|translate|lies|lest|beantworte
    |ergänze|lis|lisez|réponds|répondez|complète|complétez|lee|contesta|responde|completa)\b.{0,40}
    \b(?:text[eo]?|questions|gaps|blanks|sentences|passage|story|words|Fragen|Lücken|Sätze|phrases
    |preguntas|frases)\b""",
    re.VERBOSE | re.IGNORECASE,
)


def is_an_instruction(sentence: Sentence) -> bool:
    return bool(_INSTRUCTION.match(sentence.text))


def blemish(sentence: Sentence) -> float:
    """0 for a clean sentence, and more for others, in the units of `Opening.worth`."""
    text, language = sentence.text, sentence.language
    # German nouns look like names.
    names = 0 if language == "de" else len(_NAME_OR_FIGURE.findall(text))
    return (
        2.5 * _is_upsetting(text, language)
        + 2.0 * (_has_a_typo(text, language) or bool(_BADLY_TYPED.search(text)))
        + 0.4 * bool(_CUT_FROM_MORE.search(text))
        + 0.15 * max(names - _NAMES_FOR_FREE, 0)
    )


def _is_upsetting(text: str, language: str) -> bool:
    if language != "en":
        return bool(re.search(table(language)["upsetting_parts"], text.lower()))
    return any(
        is_indecent(word) or not variants(word, "en").isdisjoint(_UPSETTING)
        for word in plain_words(text)
    )


def _has_a_typo(text: str, language: str) -> bool:
    found = (word for word in re.findall(r"(?<![\w'’-])[^\W\d_]{3,}", text) if word.islower())
    entries = (lexicon(language)[fold(word)] for word in found)
    return any(not entry.vouched and entry.zipf < _NEVER_SEEN for entry in entries)
