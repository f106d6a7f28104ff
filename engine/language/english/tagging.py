"""Part of speech and inflection in context."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from HanTa.HanoverTagger import HanoverTagger

from engine.items import BLANK, Gap
from engine.language.english import function_words as closed
from engine.language.english.forms import FORMS, POS_OF_FORM, forms_of, lemma, readings
from engine.language.english.lexicon import CONTENT, Pos

TOKEN = re.compile(
    r"\d+(?:[.,:]\d+)+|\w+(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b"
    r"|\w+(?:-\w+|['’](?!(?:s|re|ve|ll|d|m)\b)\w+)*|\S"
)

# The tagger speaks the British National Corpus's tag set.
_FORM_OF_TAG = {
    "NN0": "NN", "NN1": "NN", "NN2": "NNS",
    "VVB": "VB", "VVI": "VB", "VVZ": "VBZ", "VVG": "VBG", "VVD": "VBD", "VVN": "VBN",
    "AJ0": "JJ", "AJC": "JJR", "AJS": "JJS", "AV0": "RB",
}  # fmt: skip
_ADJECTIVE_ENDING = re.compile(r"(?:al|ic|ive|ous|ble|ed|ing|ar|ary|ful|less|ish|nt|y)$|-")
_GIVING = closed.words("bring buy give lend offer sell send show")
_POS_OF_TAG = {"NP0": Pos.NAME, "CRD": Pos.NUMBER, "ORD": Pos.NUMBER}
# The tagger's time grows steeply with the length of a word, and no real word is longer.
_LONGEST_WORD = 30
_CONTEXT_CHARACTERS = 300


@dataclass(frozen=True)
class Word:
    """A token where it stands. `forms` holds two where the sentence leaves the choice open."""

    text: str
    start: int
    end: int
    pos: Pos
    forms: tuple[str, ...]
    lemma: str

    @property
    def plain(self) -> str:
        return plain(self.text)


@dataclass(frozen=True)
class TaggedGap:
    before: tuple[Word, ...]
    key: tuple[Word, ...]
    after: tuple[Word, ...]


def plain(text: str) -> str:
    return text.lower().replace("’", "'")


def plain_words(text: str) -> list[str]:
    """The words of `text` in lower case, with hyphenated ones taken apart."""
    return re.findall(r"[^\W_]+", text.lower())


@cache
def _tagger() -> HanoverTagger:
    # Given a bare name, it would unpickle a file of that name from the working directory.
    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


@lru_cache(maxsize=100_000)
def is_known_name(word: str) -> bool:
    """Whether the tagger's corpus has this lower-case word mostly as a name, as it has "emma"."""
    tagger = _tagger()
    return word in tagger.cache and tagger.tag_word(word, casesensitive=False)[0][0] == "NP0"


def tag(sentence: str) -> list[Word]:
    tokens = list(TOKEN.finditer(sentence))
    spellings = [token[0].replace("’", "'")[-_LONGEST_WORD:] for token in tokens]
    spellings = ['"' if spelling in "“”‘" else spelling for spelling in spellings]
    words: list[Word] = []
    labels = _with_a_main_verb(spellings, _tagger().tag_sent(spellings, taglevel=0))
    for at, label in enumerate(labels):
        token, word = tokens[at], plain(tokens[at][0])
        has_object = at + 1 < len(tokens) and plain(spellings[at + 1]) in closed.OPENS_AN_OBJECT
        if not at and label == "VVZ" and labels[1:2] == ["VBB"]:
            label = "NN2"  # "Meanders are bends."
        label = _corrected(word, label, words, has_object=has_object)
        pos = _part_of_speech(word, label)
        forms = _forms(word, pos, label, words, has_object=has_object) if pos in CONTENT else ()
        words.append(Word(token[0], token.start(), token.end(), pos, forms, lemma(word, pos)))
    return words


@lru_cache(maxsize=1024)
def tag_gap(gap: Gap) -> TaggedGap:
    """Tag the stem with the key filled in. The answer to a question is tagged on its own."""
    key = gap.key.strip()
    if BLANK not in gap.stem:
        # Most answers are nouns, which the tagger expects after an article.
        shares = readings(plain(key))
        if shares.get(Pos.NOUN, 0) >= 0.2:
            return TaggedGap((), tuple(tag(f"the {key} of")[1:-1]), ())
        is_verb = shares.get(Pos.VERB, 0) > 0.8
        return TaggedGap((), tuple(tag(f"it {key}")[1:] if is_verb else tag(key)), ())
    before, _, after = gap.stem.partition(BLANK)
    before = f"{before[-_CONTEXT_CHARACTERS:]} "
    # A capital that only the answer sheet has ("measured in Grams") would read as a name.
    known = readings(plain(key))
    if key.istitle() and known and known.get(Pos.NAME, 0) < 0.02 and not is_known_name(plain(key)):
        key = key.lower()
    words = tag(f"{before}{key} {after.lstrip('_').strip()[:_CONTEXT_CHARACTERS] or '.'}")
    start, end = len(before), len(before) + len(key)
    return TaggedGap(
        tuple(word for word in words if word.end <= start),
        tuple(word for word in words if start <= word.start < end),
        tuple(word for word in words if word.start >= end),
    )


def _with_a_main_verb(spellings: list[str], labels: list[str]) -> list[str]:
    """The tagger reads "Iron rusts." as two nouns, but a sentence has a verb."""
    clause = next((at for at, label in enumerate(labels) if label in ("CJS", "AVQ")), len(labels))
    if spellings[-1:] != ["."] or any(label[0] == "V" for label in labels[:clause]):
        return labels
    for at in range(1, clause):
        word, subject = plain(spellings[at]), plain(spellings[at - 1])
        if labels[at - 1][0] != "N" or Pos.VERB not in readings(word):
            continue
        is_plural = labels[at - 1] == "NN2" or forms_of(subject, Pos.NOUN) == ("NNS",)
        if ("VB" if is_plural else "VBZ") in forms_of(word, Pos.VERB):
            return [*labels[:at], "VVB" if is_plural else "VVZ", *labels[at + 1 :]]
    return labels


def _corrected(word: str, label: str, before: list[Word], *, has_object: bool) -> str:
    """Mend the tagger's usual slips, which come with words that its corpus seldom had."""
    known = readings(word)
    previous = before[-1].plain if before else ""
    wants_a_verb = (
        previous in closed.MODALS - {"will", "might", "can"}
        or (previous == "to" and has_object)
        or (previous in ("and", "or") and len(before) > 1 and before[-2].forms == ("VB",))
    )
    if label in ("NN1", "AJ0") and wants_a_verb and "VB" in forms_of(word, Pos.VERB):
        return "VVI" if Pos.VERB in known else label
    is_given = previous in closed.OBJECTS and len(before) > 1 and before[-2].lemma in _GIVING
    if label in ("VVB", "VVI") and is_given and Pos.NOUN in known:
        return "NN1"  # "Cows give us milk."
    if label == "NN1" and previous in closed.BE and known.get(Pos.ADJECTIVE, 0) >= 0.05:
        return "AJ0"
    opens_a_clause = previous in ("", "that", "by", "without", "before", "after")
    if label in ("NN1", "AJ0") and opens_a_clause and known.get(Pos.VERB, 0) > 0.6:
        return "VVG" if word.endswith("ing") else label  # "that planting flowers helps"
    if label == "AJ0" and not known and not _ADJECTIVE_ENDING.search(word):
        return "NN1"
    return label


def _part_of_speech(word: str, label: str) -> Pos:
    if not any(character.isalnum() for character in word):
        return Pos.PUNCTUATION
    if word[0].isdigit():
        return Pos.NUMBER
    if label in _POS_OF_TAG:
        return _POS_OF_TAG[label]
    known = readings(word)
    if label not in _FORM_OF_TAG and (word in closed.FUNCTION_WORDS or "'" in word or not known):
        return Pos.FUNCTION
    pos = POS_OF_FORM.get(_FORM_OF_TAG.get(label, ""))
    if pos is not None and (pos in known or not known):
        return pos
    if word in closed.FUNCTION_WORDS or word in closed.NEGATIONS:
        return Pos.FUNCTION
    # The tagger guessed a reading that the dictionary does not have.
    return max(known, key=known.__getitem__)


def _forms(
    word: str, pos: Pos, label: str, before: list[Word], *, has_object: bool
) -> tuple[str, ...]:
    possible = forms_of(word, pos)
    guess = _FORM_OF_TAG.get(label, "")
    if "VBD" in possible and "VBN" in possible and (guess != "VB" or "VB" not in possible):
        return _past_or_participle(before, has_object=has_object)
    if guess in possible:
        return (guess,)
    return possible[:1] or (guess if guess in FORMS[pos] else FORMS[pos][0],)


def _past_or_participle(before: list[Word], *, has_object: bool) -> tuple[str, ...]:
    """The tagger often confuses the two, so only the words beside it are trusted."""
    previous = next(
        (
            w.plain
            for w in reversed(before)
            if w.pos is not Pos.ADVERB and w.plain not in ("not", "n't")
        ),
        "",
    )
    if previous in closed.BE or previous in closed.HAVE:
        return ("VBN",)
    if previous in closed.SUBJECTS - {"it", "you"}:
        return ("VBD",)
    if has_object and not any(word.plain in closed.HAVE | closed.BE for word in before):
        return ("VBD",)
    return ("VBD", "VBN")
