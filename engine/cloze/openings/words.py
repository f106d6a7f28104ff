"""Which English words can be asked at all."""

import re

from engine.distractors.screen.decency import is_indecent
from engine.distractors.screen.touchy_words import GROUPS
from engine.language.english import function_words as closed
from engine.language.english.forms import readings
from engine.language.english.lexicon import CONTENT, Pos, entry, zipf
from engine.language.english.tagging import Word, is_known_name

# Other words of these kinds fit wherever one does, so the gap would test memory of the text.
_ONLY_REMEMBERED = closed.words("""
    north south east west northern southern eastern western left right red orange yellow green blue
    purple pink brown black white grey gray spring summer autumn winter morning afternoon evening
    night second minute hour day week month year decade century percent half quarter mother father
    brother sister son daughter husband wife uncle aunt man woman boy girl mum mom dad grandma
    grandpa grandmother grandfather
""")
_EMPTY_OF_MEANING = closed.words("""
    say go get become seem mean include thing lot plenty able according such own other same
""")
_NEVER_ASKED = _ONLY_REMEMBERED | _EMPTY_OF_MEANING | GROUPS


def is_teachable(word: Word, sentence: str, *, listed: bool = True) -> bool:
    """Unless it must be `listed`, it may be a term that the dictionary lacks."""
    known = entry(word.lemma, word.pos) if word.pos in CONTENT else None
    return (
        (known.topic != "quantity" if known else not listed and zipf(word.plain) > 1)
        and len(word.text) > 2
        and stands_free(word, sentence)
        and word.plain not in closed.FUNCTION_WORDS
        and word.lemma not in _NEVER_ASKED
        and (word.pos is not Pos.ADVERB or word.plain.endswith("ly"))
    )


def stands_free(word: Word, sentence: str) -> bool:
    """No name or obscenity, no part of an address or a contraction, and no word only quoted."""
    if word.start:
        is_plain = re.fullmatch(r"[ —][a-z]+", sentence[word.start - 1 : word.end])
    else:
        is_a_name = is_known_name(word.plain) or readings(word.plain).get(Pos.NAME, 0) > 0.3
        is_common = word.plain in closed.FUNCTION_WORDS or not is_a_name
        is_plain = (
            re.fullmatch(r"[A-Z][a-z]* [a-z]", sentence[: word.end + 2]) if is_common else None
        )
    return bool(
        is_plain
        and re.match(r"[ ,;:!?—)”\"]|\.(?!\w)", sentence[word.end : word.end + 2])
        and not is_indecent(word.text)
    )
