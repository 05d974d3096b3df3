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

MOST_NAMES, LONGEST_NAME, _DEEPEST = 100, 40, 20
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "any": 1}
_SIGNS = {"&": "and", "|": "or", "、": ",", ";": ",", "،": ","}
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
            return str(part) if self.is_list or part.is_list else f"({part})"

        if self.is_list:
            return f"{self.needed} of ({', '.join(map(spelled, self.parts))})"
        return (" or " if self.needed == 1 else " and ").join(map(spelled, self.parts))


def combine(needed: int, parts: "Collection[Rule | str]") -> "Rule | str":
    """As a rule, unless there is only one part. Brackets that change nothing are dropped."""
    if len(parts) == 1:
        return next(iter(parts))
    is_all, flat = needed == len(parts), list[Rule | str]()
    for part in parts:
        is_alike = isinstance(part, Rule) and (
            part.needed == len(part.parts) if is_all else needed == part.needed == 1
        )
        flat += part.parts if isinstance(part, Rule) and is_alike else [part]
    return Rule(len(flat) if is_all else needed, tuple(flat))


@lru_cache(maxsize=64)
def parse_rule(text: str) -> Rule:
    rule = _Parser(text).whole()
    if isinstance(rule, str) or all(rule.allows([name]) for name in rule.names):
        raise UserError(
            "By this rule each holder could see the secret alone. Join some with “and”."
        )
    if len(rule.names) > MOST_NAMES:
        raise UserError(f"The rule has {len(rule.names)} names, over the limit of {MOST_NAMES}.")
    return rule


def _quoted(name: str) -> str:
    words = [token.kind for token in _tokens(name)]
    return name if set(words) == {"name", "end"} else f'"{name}"'


class _Token(NamedTuple):
    kind: str
    """A sign, "and", "or", "name" or "end"."""
    text: str
    start: int


def _tokens(text: str) -> list[_Token]:
    """Full-width signs, as Chinese and Japanese are typed, count as the plain ones."""
    plain = text.translate(str.maketrans("（），＆｜；", "(),&|;"))
    tokens = []
    for found in _TOKEN.finditer(plain):
        word = _SIGNS.get(found[0], found[0].lower())
        kind = word if word in ("(", ")", ",", "and", "or", *'"“”') else "name"
        name = found[0] if found[1] is None else text[found.start(1) : found.end(1)]
        tokens.append(_Token(kind, name, found.start()))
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
            choices.append(combine(len(set(terms)), dict.fromkeys(terms)))
        return combine(1, dict.fromkeys(choices))

    def _term(self, depth: int) -> Rule | str:
        first, words = self._tokens[self._at], []
        if depth > _DEEPEST:
            raise _mistake(first, f"brackets are over {_DEEPEST} deep")
        while word := self._take("name"):
            words.append(word.text)
        phrase = " ".join(" ".join(words).split())
        count = regex.fullmatch(r"(?:any |at least )?(\S+?) ?of", phrase, regex.I)
        if self._tokens[self._at].kind == "(" and (count or not words):
            return self._bracket(first, count[1].lower() if count else None, depth)
        if regex.match(r"(?:any |at least )?\d+ of\b", phrase, regex.I):
            raise _mistake(first, "the names after “of” need brackets, as in 2 of (A, B, C)")
        if not phrase:
            is_open = first.kind in '"“”'
            raise _mistake(first, "a quote is not closed" if is_open else "a name is missing")
        if len(phrase) > LONGEST_NAME:
            raise _mistake(first, f"a name has over {LONGEST_NAME} characters")
        name = unicodedata.normalize("NFC", phrase)
        return self._spellings.setdefault(name.casefold(), name)

    def _bracket(self, first: _Token, count: str | None, depth: int) -> Rule | str:
        self._take("(")
        parts = [self._rule(depth + 1)]
        while count and self._take(","):
            start = self._tokens[self._at]
            if (part := self._rule(depth + 1)) in parts:
                raise _mistake(start, f"{part} is in the list twice")
            parts.append(part)
        self._expect(")", "a comma or “)”" if count else "“and”, “or” or “)”")
        word = count or "1"
        needed = int(word) if word.isdecimal() else (_COUNTS | {"all": len(parts)}).get(word, 0)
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


def _mistake(token: _Token, what: str) -> UserError:
    where = f"position {token.start + 1}{', its end' * (token.kind == 'end')}"
    return UserError(f"In the rule at {where}: {what}.")
