"""Cut an answer into words, endings, brackets, labels and separators."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from engine.language.tables import Language
from engine.language.writing import fold, split_words


class Kind(Enum):
    WORD = auto()  # May hold brackets of its own: quizá(s)
    ENDING = auto()  # todo/-a, italien(ne)
    BRACKET = auto()  # Words that may be left out
    ALTERNATIVE = auto()  # Another whole answer: (= they are), (pl men)
    GENDER = auto()
    SLASH = auto()
    COMMA = auto()
    BREAK = auto()  # Always between two answers


@dataclass(frozen=True)
class Token:
    kind: Kind
    text: str
    spaced: bool = True


_PIECE = re.compile(
    r"""(?P<space>\s*)(?:
      (?P<note>/[^/]*[ˈˌːɐ-ʯθðŋ][^/]*/ | \+\s?[^\W\d][\w.-]*(?=\s*$|\s*[,;/]))
    | (?P<word>(?:\([^\s()]+\))*(?:\d[,/](?=\d)|[^\s()\[\]{},;/=|])+
               (?:\([^\s()]+\)[^\s()\[\]{},;/=|]*)*)
    | (?P<bracket>\((?:[^()]|\([^()]*\))*\) | \[[^\[\]]*\] | \{[^{}]*\})
    | (?P<sign>[,;/=|])
    )""",
    re.VERBOSE,
)
_LAST_PART = re.compile(r"(.*\w)(?:\(([^()]+)\)|[*:_·](in|innen|e))")
_GRAMMAR_HINT = re.compile(r"^\+|→|->|>|^-\w+-(?:/-\w+-)*$|^-zco$|[ˈˌːɐ-ʯθðŋ]")
_SIGNS = {",": Kind.COMMA, "/": Kind.SLASH}


def tokenise(text: str, language: Language) -> list[Token]:
    tokens: list[Token] = []
    for match in _PIECE.finditer(text):
        spaced = bool(match["space"])
        if word := match["word"]:
            tokens += _word(word, spaced, tokens, language)
        elif bracket := match["bracket"]:
            tokens += _bracket(bracket[1:-1].strip(), tokens, language)
        elif sign := match["sign"]:
            tokens.append(Token(_SIGNS.get(sign, Kind.BREAK), sign, spaced))
    return _without_idle_signs(tokens)


def _word(word: str, spaced: bool, before: list[Token], language: Language) -> list[Token]:
    bare = fold(word).rstrip(".")
    words = [token.text for token in before[-4:] if token.kind in (Kind.WORD, Kind.ENDING)]
    after_sign = bool(before) and before[-1].kind in (Kind.COMMA, Kind.SLASH)
    # A capital letter is no label: vitamin F.
    if words and word.islower() and (genders := _genders(word, language)):
        return [Token(Kind.GENDER, genders)]
    if words and after_sign and fold(words[-1]) not in language.prepositions:
        hyphenated = re.fullmatch(r'"?-"?[^\W\d]*[?!.]?|"e[rn]?', word)
        if hyphenated or bare in language.endings - language.articles.keys():
            return [Token(Kind.ENDING, bare.strip("?!"))]
    if parts := _LAST_PART.fullmatch(word):
        ending = fold(parts[2] or parts[3])
        if ending.lstrip("-") in language.endings - {"s", "se", "n"} or parts[3]:
            return [Token(Kind.WORD, parts[1], spaced), Token(Kind.ENDING, ending)]
        if genders := _genders(ending, language) if language.code != "de" or "." in ending else "":
            return [Token(Kind.WORD, parts[1], spaced), Token(Kind.GENDER, genders)]
    return [Token(Kind.WORD, word, spaced)]


def _bracket(inside: str, before: list[Token], language: Language) -> list[Token]:
    folded = fold(inside)
    words = split_words(folded)
    if inside.startswith("="):
        return [Token(Kind.ALTERNATIVE, inside[1:])]
    if not words or _GRAMMAR_HINT.search(inside):
        return []
    if genders := _genders(inside, language):
        return [Token(Kind.GENDER, genders)]
    if before and all(word in language.labels or word in language.genders for word in words):
        return []
    if before and language.genders.get(words[0]) == "p":
        return [Token(Kind.ALTERNATIVE, inside[len(words[0]) :].lstrip(".: "))]
    if before and inside.startswith("-") and len(words) == 1:
        return [Token(Kind.ENDING, folded)]
    return [Token(Kind.BRACKET, inside)]


def _genders(text: str, language: Language) -> str:
    words = split_words(fold(text))
    if not words or any(word not in language.genders for word in words):
        return ""
    return " ".join(language.genders[word] for word in words)


def _without_idle_signs(tokens: list[Token]) -> list[Token]:
    """Drop the comma or slash before an ending or a label, and start a new answer after `pl`."""
    kept: list[Token] = []
    for token in tokens:
        sign = kept[-1] if kept and kept[-1].kind in (Kind.COMMA, Kind.SLASH) else None
        if sign and token.kind in (Kind.ENDING, Kind.GENDER):
            kept.pop()
        if kept and token.kind is Kind.WORD and kept[-1] == Token(Kind.GENDER, "p"):
            kept[-1] = Token(Kind.BREAK, "")
        kept.append(token)
    return kept
