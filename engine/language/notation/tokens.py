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
_HYPHENATED_ENDING = re.compile(r'"?-"?[^\W\d]*[?!.]?|"e[rn]?')  # The quote is an umlaut's dots.
_SEPARABLE = re.compile(r"\b([a-zü]{2,8})[·|/]([a-zäöüß]{3,30}n)\b")
_GRAMMAR_HINT = re.compile(r"^\+|→|->|>|^-\w+-(?:/-\w+-)*$|^-zco$|[ˈˌːɐ-ʯθðŋ]")
_SIGNS = {",": Kind.COMMA, "/": Kind.SLASH}


def tokenise(text: str, language: Language) -> list[Token]:
    tokens: list[Token] = []
    if language.code == "de":
        text = _SEPARABLE.sub(lambda match: _separable_verb(match, language), text)
    for match in _PIECE.finditer(text):
        spaced = bool(match["space"])
        if match["word"] and _is_ending(match, tokens, language):
            tokens.append(Token(Kind.ENDING, fold(match["word"]).rstrip(".?!")))
        elif word := match["word"]:
            tokens += _word(word, spaced, tokens, language)
        elif bracket := match["bracket"]:
            tokens += _bracket(bracket[1:-1].strip(), tokens, language)
        elif not language.code and match[0].strip().startswith(("+", "=")):
            tokens.append(Token(Kind.WORD, match[0]))  # Perhaps a formula, and not notation
        elif sign := match["sign"]:
            tokens.append(Token(_SIGNS.get(sign, Kind.BREAK), sign, spaced))
    return _without_idle_signs(tokens)


def _separable_verb(match: re.Match[str], language: Language) -> str:
    """auf|stehen is one word."""
    joined = match[1] + match[2]
    return joined if joined in language.lexicon else match[0]


def _is_ending(match: re.Match[str], before: list[Token], language: Language) -> bool:
    if len(before) < 2 or before[-1].kind not in (Kind.COMMA, Kind.SLASH):
        return False
    if _HYPHENATED_ENDING.fullmatch(match["word"]):
        return True
    # Without a hyphen, it may be a word: todo/a, but salir de / a la calle.
    word, stem = fold(match["word"]).rstrip("."), fold(before[-2].text)
    mid_phrase = match["space"] and match.end() < len(match.string)
    doubtful = word in language.articles or (mid_phrase and language.is_small(word))
    return word in language.endings and not doubtful and not language.is_small(stem)


def _word(word: str, spaced: bool, before: list[Token], language: Language) -> list[Token]:
    # A capital letter is no label: vitamin F.
    if before and word.islower() and (genders := _genders(word, language)):
        return [Token(Kind.GENDER, genders)]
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
    is_label = all(word in language.labels or word in language.genders for word in words)
    # The UK of United Kingdom (UK) is no label.
    if before and is_label and not _abbreviates(inside, before):
        return []
    if before and language.genders.get(words[0]) == "p":
        return [Token(Kind.ALTERNATIVE, inside[len(words[0]) :].lstrip(".: "))]
    if before and inside.startswith("-") and len(words) == 1:
        return [Token(Kind.ENDING, folded)]
    return [Token(Kind.BRACKET, inside)]


def _abbreviates(text: str, before: list[Token]) -> bool:
    initials = "".join(token.text[:1] for token in before[-len(text) :])
    return len(text) > 1 and text.isupper() and text == initials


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
