"""A dialog that turns a class list into a rule of access, and says at once whether it will work."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QPushButton, QScrollArea, QWidget

from glyphstudio.compute.sharing.designs import choose_design
from glyphstudio.compute.sharing.rules import Rule, parse_rule, split_names
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.gui.panels.shares.teams import (
    EACH_TEAM,
    PARTNERS,
    STARTS,
    TEACHER,
    Team,
    Teams,
    distinct,
    teams_of,
)
from glyphstudio.gui.widgets.basics import Card, Notice, append, button, column, label, row
from glyphstudio.gui.widgets.editors import Choice, Number, Paragraph, view_choice
from glyphstudio.gui.worker import Job, Latest, Worker
from glyphstudio.sharing.schemes import design_notes

_EXAMPLE_CLASS = "Ann", "Ben", "Chen", "Dara", "Eli", "Femi"
_OWN = "My own teams"
_MANY_PAIRS = "For more pairs, use no rule: set “Holders” to 2, and “Groups” to their number."


class _HowMany(Choice):
    """Any one, any two and so on, or all, which is None."""

    def __init__(self, name: str, noun: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumContentsLength(14 if noun else 8)
        self._noun = noun

    def offer(self, count: int, chosen: int | None) -> None:
        """A number that is chosen stays on offer, since the names for it may be yet to come."""
        some = {n: f"Any {n}{self._noun}" for n in range(1, max(count, (chosen or 1) + 1))}
        self.set_choices({**some, None: f"All{self._noun}"})
        self.show_value(chosen)


class TeamRow(QWidget):
    edited = Signal()

    def __init__(self, number: int, remove: Callable[[], object]) -> None:
        super().__init__()
        self.needed = _HowMany(f"How many of team {number} are needed", "")
        self.names = Paragraph("Names, with commas", lines=2)
        self.names.setAccessibleName(f"The names in team {number}")
        self.remove = button("Remove", remove, f"Remove team {number}.", "link")
        self.remove.setAutoDefault(False)
        row(self.needed, label("of"), (self.names, 1), self.remove, into=self, gap=6)
        self.needed.edited.connect(self.edited)
        self.names.edited.connect(self.edited)

    def current(self) -> Team:
        return Team(tuple(distinct(split_names(self.names.current()))), self.needed.current())

    def show_value(self, team: Team) -> None:
        self.needed.offer(len(team.names), team.needed)
        if team != self.current():
            self.names.show_value(", ".join(team.names))


class RuleBuilder(QDialog):
    """The class list feeds the teams, and they the text. A text typed by hand feeds them back."""

    def __init__(self, parent: QWidget, worker: Worker, rule: str | None, disguised: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Who may see the secret")
        self._disguised, self._checking = disguised, Latest(worker, "Checking the rule")
        self._listed: list[str] = []
        self.rows: list[TeamRow] = []
        self.names = Paragraph("Type or paste a class list: one name to a line, or with commas")
        self.names.setMaximumHeight(10_000)
        self.text, self.verdict = Paragraph("Teacher and 2 of (Ann, Ben, Chen)", lines=3), Notice()
        self.text.setAccessibleName("The rule as text")
        self.remark = label(role="muted", wrap=True)
        self.use = button("Use this rule", self.accept, role="primary")
        class_card = Card("Names", self.names)
        class_card.setFixedWidth(200)
        self._count = class_card.remark
        column(
            (row(class_card, (self._teams_card(), 1)), 1),
            row(label("The rule", "heading"), (label("You can also type it.", "muted"), 1)),
            self.text,
            self.verdict,
            row(None, button("Cancel", self.reject), self.use),
            into=self,
            margins=(14, 14, 14, 14),
            gap=8,
        )
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(each is self.use)
        self.resize(800, 600)
        self.names.edited.connect(self._names_edited)
        self.text.edited.connect(self._text_edited)
        self.text.textChanged.connect(self._withhold)
        self.finished.connect(self._checking.cancel)
        if rule:
            self.text.show_value(rule)
            self._text_edited()
        else:
            self._list(list(_EXAMPLE_CLASS))
            self._start_over()
        self.names.setFocus()
        if not rule:
            self.names.selectAll()  # so that a pasted class takes the example's place

    @property
    def rule(self) -> str:
        return self.text.current().strip()

    def _teams_card(self) -> Card:
        self.start = view_choice("Start from", {s: s for s in [*STARTS, _OWN]}, self._start_over)
        self.team_count = Number(2, 12, whole=True, optional=False, unit="teams")
        self.team_count.setAccessibleName("How many teams")
        self.team_count.show_value(3)
        self.team_count.edited.connect(self._start_over)
        self.needed = _HowMany("How many teams are needed", " of the teams")
        self.needed.offer(0, None)
        self.needed.edited.connect(self._teams_edited)
        self.add = button("Add a team", self._add_team, role="link")
        self._rows = column(gap=6)
        inside = column(self._rows, None)
        inside.setProperty("role", "plain")
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(inside)
        content = column(
            row(label("Start from"), (self.start, 1), self.team_count),
            row(label("It takes"), self.needed, None, self.add),
            (self._scroller, 1),
            self.remark,
            gap=8,
        )
        return Card("Teams", content)

    def _teams(self) -> Teams:
        return Teams(tuple(each.current() for each in self.rows), self.needed.current())

    def _list(self, names: list[str]) -> None:
        self._listed = names
        self.names.show_value("\n".join(names))

    def _start_over(self) -> None:
        if arrange := STARTS.get(self.start.current()):
            pupils = [name for name in self._listed if name.casefold() != TEACHER.casefold()]
            self._use(arrange(pupils, round(self.team_count.value())))
        self.team_count.setVisible(self.start.current() == EACH_TEAM)

    def _names_edited(self) -> None:
        """A starting point arranges them afresh. Teams made by hand only lose or respell names."""
        before, self._listed = self._listed, distinct(split_names(self.names.current()))
        if self.start.current() in STARTS:
            self._start_over()
            return
        gone = [name for name in before if name not in self._listed]
        new = [name for name in self._listed if name not in before]
        now = {name: new if len(gone) == len(new) == 1 else [] for name in gone}
        teams = self._teams()
        kept = tuple(
            replace(team, names=tuple(n for old in team.names for n in now.get(old, [old])))
            for team in teams.teams
        )
        if kept != teams.teams:
            self._use(replace(teams, teams=kept))
        elif kept:
            self._show(teams)

    def _teams_edited(self) -> None:
        self._use_own(self._teams())

    def _add_team(self) -> None:
        teams = self._teams()
        self._use_own(replace(teams, teams=(*teams.teams, Team(tuple(self._unplaced(teams)), 1))))
        self.rows[-1].names.setFocus()
        bar = self._scroller.verticalScrollBar()
        bar.rangeChanged.connect(
            lambda _, most: bar.setValue(most), Qt.ConnectionType.SingleShotConnection
        )

    def _remove_team(self, index: int) -> None:
        teams = self._teams()
        self._use_own(replace(teams, teams=teams.teams[:index] + teams.teams[index + 1 :]))

    def _use_own(self, teams: Teams) -> None:
        self.start.show_value(_OWN)
        self.team_count.hide()
        self._use(teams)

    def _use(self, teams: Teams) -> None:
        self._show(teams)
        self.text.show_value(teams.text)
        self._check()

    def _text_edited(self) -> None:
        self.start.show_value(_OWN)
        self.team_count.hide()
        self._check()
        try:
            rule = parse_rule(self.rule)
        except UserError:  # which the check reports
            return
        self._list(list(rule.names))
        teams = teams_of(rule)
        self._show(teams or Teams(()))
        if teams is None:
            self.remark.setText("Teams cannot show this rule. Edit its text, or start again.")

    def _show(self, teams: Teams) -> None:
        while len(self.rows) > len(teams.teams):
            last = self.rows.pop()
            last.hide()
            last.deleteLater()
        for index in range(len(self.rows), len(teams.teams)):
            new = TeamRow(index + 1, partial(self._remove_team, index))
            new.edited.connect(self._teams_edited)
            append(self._rows, new)
            before = self.rows[-1].remove if self.rows else self.add
            for one, following in pairwise([before, new.needed, new.names, new.remove]):
                self.setTabOrder(one, following)
            self.rows.append(new)
        for each, team in zip(self.rows, teams.teams, strict=True):
            each.show_value(team)
        self.needed.offer(len(teams.teams), teams.needed)
        self._count.setText(str(len(self._listed) or ""))
        self.remark.setText(" ".join(self._remarks(teams)))

    def _remarks(self, teams: Teams) -> list[str]:
        typed = [name.casefold() for name in split_names(self.names.current())]
        twice = [name for name in self._listed if typed.count(name.casefold()) > 1]
        return [
            words.format(listed(names, 5, ", "))
            for names, words in [
                (self._unplaced(teams), "In no team, so with no slide: {}."),
                (twice, "Listed twice, but given one slide: {}. Add an initial."),
            ]
            if names
        ]

    def _unplaced(self, teams: Teams) -> list[str]:
        placed = {name.casefold() for name in teams.names}
        return [name for name in self._listed if name.casefold() not in placed]

    def _withhold(self) -> None:
        """No rule can be used until it has been checked."""
        self._checking.cancel()
        self.use.setEnabled(False)

    def _check(self) -> None:
        rule, disguised = self.rule, self._disguised
        self._checking.ask(lambda _: _verdict(rule, disguised), self._checked)

    def _checked(self, job: Job) -> None:
        has_pairs = self.start.current() == PARTNERS and len(self.rows) > 1
        refusal = job.error and f"{job.error}{f' {_MANY_PAIRS}' * has_pairs}"
        self.verdict.tell(refusal or job.result, error=bool(refusal))
        self.use.setEnabled(not job.error)


def _verdict(text: str, disguised: bool) -> str:
    if not text:
        raise UserError("Enter some names, and put them into teams.")
    rule = parse_rule(text)
    design, pair = choose_design(rule, disguised), choose_design(Rule.threshold(2, 2))
    words = [
        f"This works, with {counted(len(rule.names), 'slide')}.",
        f"A stack has {design.contrast / pair.contrast:.0%} of the best contrast that there is.",
    ]
    return " ".join([*words, *design_notes(design)])
