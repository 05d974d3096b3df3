"""Who may see a secret: `Teacher and 2 of (Ann, Ben, Chen)`.

    rule   = all ("or" all)*
    all    = term ("and" term)*
    term   = COUNT "of" "(" rule ("," rule)* ")"  |  "(" rule ")"  |  NAME

A name is any words, or anything in double quotes. Case makes no difference.
"""

import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import regex

from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import composed

MOST_NAMES, LONGEST_NAME, _DEEPEST = 100, 40, 20
_NUMBERS = "one two three four five six seven eight nine ten"
_COUNTS = {"any": 1} | {word: n for n, word in enumerate(_NUMBERS.split(), 1)}
_COUNT = regex.compile(
    rf"(?:any |at least )?(\d+|(?:{'|'.join(_COUNTS)}|all|both)\b) ?of\b", regex.I
)
_SIGNS = {"&": "and", "+": "and", "|": "or", "、": ",", ";": ",", "،": ","}
_EITHER = regex.compile(r"(either|both) ", regex.I)
_TOKEN = regex.compile(r"""["“”]([^"“”]*)["“”]|[(),&|、;،]|[^\s(),&|、;،"“”]+|\S""")


@dataclass(frozen=True)
class Rule:
    """Any `needed` of its parts, each a name or a rule."""

    needed: int
    parts: tuple["Rule | str", ...]

    @classmethod
    def threshold(cls, needed: int, holders: int) -> "Rule":
        return cls(needed, tuple(map(str, range(1, holders + 1))))

    def mentions(self) -> Iterator[str]:
        for part in self.parts:
            yield from [part] if isinstance(part, str) else part.mentions()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """In order of first mention, which is that of their slides."""
        return tuple(dict.fromkeys(self.mentions()))

    def allows(self, present: Collection[str]) -> bool:
        met = (p in present if isinstance(p, str) else p.allows(present) for p in self.parts)
        return sum(met) >= self.needed

    def least_group(self) -> list[str]:
        """Some holders who are enough, and of whom none can be spared."""
        group = list(self.names)
        for name in reversed(self.names):
            if self.allows(rest := [other for other in group if other != name]):
                group = rest
        return group

    @property
    def is_list(self) -> bool:
        """Whether it reads best as `2 of (…)`, and not with "and" or "or"."""
        return self.needed < len(self.parts) and len(self.parts) > 2

    def __str__(self) -> str:
        def spelled(part: Rule | str) -> str:
            if isinstance(part, str):
                return _quoted(part)
            return str(part) if part.is_list else f"({part})"

        if self.is_list:
            return f"{self.needed} of ({', '.join(map(spelled, self.parts))})"
        return (" or " if self.needed == 1 else " and ").join(map(spelled, self.parts))


def combine(needed: int, parts: "Collection[Rule | str]") -> "Rule | str":
    """As a rule, unless there is only one part. Brackets and repeats that change nothing go."""
    is_all = needed == len(parts)
    if not is_all and needed > 1:
        return Rule(needed, tuple(parts))
    flat = dict[Rule | str, None]()
    for part in parts:
        is_alike = isinstance(part, Rule) and part.needed == (len(part.parts) if is_all else 1)
        flat |= dict.fromkeys(part.parts if isinstance(part, Rule) and is_alike else [part])
    return Rule(len(flat) if is_all else 1, tuple(flat)) if len(flat) > 1 else next(iter(flat))


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    rule = _Parser(text).whole()
    if isinstance(rule, str):
        raise UserError(f"The rule has just one name, “{rule}”. Join two or more with “and”.")
    if all(rule.allows([name]) for name in rule.names):
        raise UserError(
            "By this rule each holder could see the secret alone. Join some with “and”."
        )
    if len(rule.names) > MOST_NAMES:
        raise UserError(f"The rule has {len(rule.names)} names, over the limit of {MOST_NAMES}.")
    return rule


def folded(name: str) -> str:
    """The same for any way in which one name is typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".。:")


def split_names(text: str) -> list[str]:
    """One to a line, or with commas, unless every line reads like "Surname, Given"."""
    plain = regex.sub('["“”]', "'", composed(text))  # no rule can hold these
    lines = [line.strip(" ,") for line in plain.splitlines() if line.strip()]
    is_register = len(lines) > 1 and all(line.count(",") == 1 for line in lines)
    parts = lines if is_register else regex.split("[\n,;，；、،]", "\n".join(lines))
    return [" ".join(part.split()) for part in parts if part.strip()]


def _quoted(name: str) -> str:
    words = [token.kind for token in _tokens(name)]
    is_plain = set(words) == {"name", "end"} and not (_COUNT.match(name) or _EITHER.match(name))
    return name if is_plain else f'"{name}"'


class _Token(NamedTuple):
    kind: str
    """A sign, "and", "or", "name" or "end"."""
    text: str
    start: int
    is_quoted: bool = False


def _tokens(text: str) -> list[_Token]:
    """Full-width signs, as Chinese and Japanese are typed, count as the plain ones.
    So does the end of a line between two names, as in a pasted column."""
    plain = text.translate(str.maketrans("（），＆｜；", "(),&|;"))
    tokens, end = list[_Token](), 0
    for found in _TOKEN.finditer(plain):
        word = _SIGNS.get(found[0], found[0].lower())
        kind = word if word in ("(", ")", ",", "and", "or", *'"“”') else "name"
        name = found[0] if found[1] is None else text[found.start(1) : found.end(1)]
        if tokens and kind == tokens[-1].kind == "name" and "\n" in text[end : found.start()]:
            tokens.append(_Token(",", "a new line", end))
        tokens.append(_Token(kind, name, found.start(), found[1] is not None))
        end = found.end()
    return [*tokens, _Token("end", "", len(text))]


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens, self._at = _tokens(text), 0
        self._spellings: dict[str, str] = {}

    def whole(self) -> Rule | str:
        rule = self._rule(0)
        self._expect("end", "“and” or “or”")
        return rule

    def _rule(self, depth: int) -> Rule | str:
        choices: list[Rule | str] = []
        while not choices or self._take("or"):
            terms = [self._term(depth)]
            while self._take("and"):
                terms.append(self._term(depth))
            choices.append(combine(len(terms), terms))
        return combine(1, choices)

    def _term(self, depth: int) -> Rule | str:
        first, words = self._tokens[self._at], []
        if depth > _DEEPEST:
            raise _mistake(first, f"brackets are over {_DEEPEST} deep")
        while word := self._take("name"):
            words.append(word.text)
        phrase = " ".join(" ".join(words).split())
        count = _COUNT.fullmatch(phrase)
        if self._tokens[self._at].kind == "(" and (count or not words):
            return self._bracket(first, count[1].lower() if count else None, depth)
        if _COUNT.match(phrase) and not first.is_quoted:
            raise _mistake(first, "list the names after “of” in brackets, as in 2 of (A, B, C)")
        if _EITHER.match(phrase) and not first.is_quoted:
            raise _mistake(first, f"use brackets in place of “{words[0]}”, as in A and (B or C)")
        if not phrase:
            is_open = first.kind in '"“”'
            raise _mistake(first, "a quote is not closed" if is_open else "a name is missing")
        if len(phrase) > LONGEST_NAME:
            raise _mistake(first, f"a name has over {LONGEST_NAME} characters")
        name = composed(phrase)
        return self._spellings.setdefault(name.casefold(), name)

    def _bracket(self, first: _Token, count: str | None, depth: int) -> Rule | str:
        self._take("(")
        start, parts = self._tokens[self._at], [self._rule(depth + 1)]
        while count and self._take(","):
            start = self._tokens[self._at]
            if (part := self._rule(depth + 1)) in parts:
                raise _mistake(start, f"{part} is in the list twice")
            parts.append(part)
        self._expect(")", "a comma or “)”" if count else "“and”, “or” or “)”")
        word = count or "1"
        needed = int(word) if word.isdecimal() else _COUNTS.get(word, len(parts))
        if count and start.kind == "name" and _ends_like_prose(parts):
            raise _mistake(
                start, "part the last names with a comma, or put them in brackets to count as one"
            )
        if not 1 <= needed <= len(parts):
            raise _mistake(
                first, f"the number should be from 1 to {len(parts)}, as many as are listed"
            )
        return combine(needed, parts)

    def _take(self, kind: str) -> _Token | None:
        token = self._tokens[self._at]
        self._at += token.kind == kind
        return token if token.kind == kind else None

    def _expect(self, kind: str, wanted: str) -> None:
        if not self._take(kind):
            token = self._tokens[self._at]
            found = f", not “{token.text}”" if token.text else ""
            raise _mistake(token, f"{wanted} should come next{found}")


def _ends_like_prose(parts: list[Rule | str]) -> bool:
    """As "Ann, Ben and Chen" does."""
    *others, last = parts
    is_pair = isinstance(last, Rule) and last.needed == len(last.parts) == len(last.names) == 2
    return is_pair and bool(others) and all(isinstance(part, str) for part in others)


def _mistake(token: _Token, what: str) -> UserError:
    where = f"position {token.start + 1}{', its end' * (token.kind == 'end')}"
    return UserError(f"In the rule at {where}: {what}.")
