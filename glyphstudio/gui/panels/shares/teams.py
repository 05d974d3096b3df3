"""Rules of the shape that the builder shows: some of several teams, and some of each team."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from glyphstudio.compute.sharing.rules import Rule, combine, split_names

TEACHER = "Teacher"


@dataclass(frozen=True)
class Team:
    names: tuple[str, ...] = ()
    needed: int | None = None
    """None for all, however many there come to be."""


@dataclass(frozen=True)
class Teams:
    teams: tuple[Team, ...]
    needed: int | None = None

    @property
    def names(self) -> list[str]:
        return distinct(name for team in self.teams for name in team.names)

    @property
    def text(self) -> str:
        """The rule, without the teams that are empty."""
        parts = [_some(team.needed, team.names) for team in self.teams if team.names]
        return str(_some(self.needed, parts)) if parts else ""


def _some(needed: int | None, parts: Sequence[Rule | str]) -> Rule | str:
    return combine(min(needed or len(parts), len(parts)), parts)


def teams_of(rule: Rule) -> Teams | None:
    """None if the rule has teams within teams, or names that a list cannot hold."""
    if split_names("\n".join(rule.names)) != list(rule.names):
        return None
    needed, teams = _unless_all(rule), list[Team]()
    if all(isinstance(part, str) for part in rule.parts):
        return Teams((Team(rule.names, needed),))
    for is_name, parts in groupby(rule.parts, lambda part: isinstance(part, str)):
        if is_name and needed in (None, 1):  # such neighbours mean the same as one team
            teams.append(Team(tuple(map(str, parts)), needed))
            continue
        for part in parts:
            if isinstance(part, str):
                teams.append(Team((part,)))
            elif part.parts == part.names:
                teams.append(Team(part.names, _unless_all(part)))
            else:
                return None
    return Teams(tuple(teams), needed)


def _unless_all(rule: Rule) -> int | None:
    return rule.needed if rule.needed < len(rule.parts) else None


def distinct(names: Iterable[str]) -> list[str]:
    """As in a rule, case makes no difference."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(name.casefold(), name)
    return list(first.values())


def _with_teacher(needed: int) -> Callable[[Sequence[str], int], Teams]:
    return lambda pupils, _: Teams((Team((TEACHER,)), Team(tuple(pupils), needed)))


def _one_from_each(pupils: Sequence[str], count: int) -> Teams:
    ends = [-(-len(pupils) * number // count) for number in range(count + 1)]
    return Teams(tuple(Team(tuple(pupils[ends[n] : ends[n + 1]]), 1) for n in range(count)))


def _partners(pupils: Sequence[str], _: int) -> Teams:
    """An odd one out joins the last pair, and any two of those three will do."""
    pairs = [Team(tuple(pupils[n : n + 2])) for n in range(0, len(pupils) - 1, 2)]
    if len(pupils) % 2:
        pairs[-1:] = [Team(tuple(pupils[-3:]), 2)]
    return Teams(tuple(pairs), 1)


EACH_TEAM, PARTNERS = "One from each team", "Any pair of partners"
STARTS: dict[str, Callable[[Sequence[str], int], Teams]] = {
    "The teacher and any two pupils": _with_teacher(2),
    "The teacher and any one pupil": _with_teacher(1),
    EACH_TEAM: _one_from_each,
    PARTNERS: _partners,
}
"""Each arranges some pupils, given a number of teams that it may ignore."""
