"""A source's claim beside what one run measured, and the verdict that follows."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass
from enum import StrEnum
from statistics import fmean, variance
from typing import Any

from glyphstudio.results import Result, View

NO_FIGURE = "pictures, no number"
HEADER = ("Claim", "Source", "Ours", "Rule", "Verdict")


class Verdict(StrEnum):
    HELD = "held here"
    FAILED = "did not hold here"
    CLOSE = "too close to call"
    UNMEASURED = "not measured"

    @staticmethod
    def of(held: bool) -> "Verdict":
        return Verdict.HELD if held else Verdict.FAILED


@dataclass(frozen=True)
class Finding:
    claim: str
    source: str
    """The source's figure, or that it gives none."""
    ours: str
    rule: str
    """What we take the claim to require. The sources set no such bar."""
    verdict: Verdict


def by_lead(lead: float, standard_error: float) -> tuple[str, Verdict]:
    """The rule and verdict for a claim that one rate beats another, which it did by `lead`."""
    least = 2 * standard_error
    verdict = Verdict.of(lead > 0) if abs(lead) > least else Verdict.CLOSE
    return f"a gap over {100 * least:.1f} points (2 standard errors)", verdict


def by_fewer(errors: Sequence[float], rival: Sequence[float]) -> tuple[str, Verdict]:
    """The same for fewer errors than a rival, each measured with several seeds or keys."""
    spread = variance(errors) / len(errors) + variance(rival) / len(rival)
    return by_lead(fmean(rival) - fmean(errors), spread**0.5)


@dataclass(frozen=True)
class Outcome(Result):
    """What one run of an experiment found."""

    title: str
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    """The data, what is as in the source, and what is ours."""

    def rows(self) -> list[tuple[str, ...]]:
        """Under `HEADER`."""
        return [astuple(finding) for finding in self.findings]

    def describe(self) -> str:
        blocks = (
            f"{each.claim}: {each.verdict}\n"
            f"  Source  {each.source}\n  Ours    {each.ours}\n  Rule    {each.rule}"
            for each in self.findings
        )
        return "\n\n".join([self.title, *blocks])

    def overview(self) -> View:
        return [
            f"{each.claim}: {each.verdict}. Source: {each.source}. Ours: {each.ours}. "
            f"Rule: {each.rule}."
            for each in self.findings
        ]

    def facts(self) -> dict[str, Any]:
        return {"experiment": self.title, "findings": [asdict(each) for each in self.findings]}
