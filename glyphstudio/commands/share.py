"""Deal a secret to transparencies that show it when stacked."""

import os
import sys
from dataclasses import replace
from typing import Any

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Flag, Output, as_flag, flags_of
from glyphstudio.commands._recipe import (
    RecipeCommand,
)
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.files import StrPath, check_suffix, check_writable, protecting
from glyphstudio.printing.slides import SlideSheets
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.project import Project
from glyphstudio.project.stages.shares import SHARES, SLIDE_SHEETS
from glyphstudio.project.storage import SUFFIX, holds_made_things, open_project, save_project
from glyphstudio.sharing.class_files import read_class_list
from glyphstudio.sharing.class_list import updated
from glyphstudio.sharing.settings import DECIDED_BY_CLASS, DECIDED_BY_HUNT
from glyphstudio.sharing.shares import Shares
from glyphstudio.text_files import MAX_TEXT_BYTES, decode_text

_LAYOUT = {"paper", "format", "base_on_paper", "combined", "pupil_language"}
"""What printing again must keep, for a slide to fall where it first did."""
_SHARING = [flag for flag in flags_of("Sharing", SHARES.params) if flag.name != "message"]
_PRINTING = flags_of("Printing", SlideSheets)
_MESSAGE = "The secret. Default: standard input, which stays out of the shell's history."


def _path_flag(name: str, help: str) -> Flag:
    return Flag(name, str | None, None, help, python=StrPath | None)


class Share(RecipeCommand):
    goal = SHARES
    source = None
    sweepable = False
    extras = [
        Flag("message", str, None, _MESSAGE, python=str | None, place="words"),
        _path_flag(
            "class_",
            "A CSV or a spreadsheet with the columns group, holder and message: a set for each "
            "group. With a project, it brings the list up to date and keeps the slides.",
        ),
        _path_flag("save", "Keep the slides, and the secret, in a .gstudio project."),
        _path_flag("project", "Print a saved project's slides again, exactly."),
        Flag(
            "set", str | None, None, "With a project: print the set that has this code, old or new."
        ),
        Flag(
            "attack",
            tuple[int, ...],
            (),
            "Try to read page 1 from this slide. Repeat it to stack several.",
        ),
        Flag("encoding", str, "utf-8", "The encoding of standard input, or of a class list."),
    ]
    idle_without = "--image"
    sections = {SHARES: _SHARING, SLIDE_SHEETS: _PRINTING}
    out = Output("A folder for slide-1.pdf and so on.", "slides", folder=(), effort=0.5)

    def prepare(self) -> None:
        given = self.given
        if "project" in given:
            if "message" in given or self.values(_SHARING):
                raise UserError(
                    "A project's slides are already dealt. Give only options for printing."
                )
            self.project, self.inputs = open_project(given["project"]), [given["project"]]
            self._use_class_list()
            return
        if "set" in given:
            raise UserError("--set names slides of a saved project. Give that as --project.")
        if len(secrets := given.keys() & {"message", "image", "qr", "class_"}) > 1:
            raise UserError("Give one of a message, --image, --qr and --class, not both.")
        for flag, decided in [("class_", DECIDED_BY_CLASS), ("hunt", DECIDED_BY_HUNT)]:
            if given.get(flag) and (idle := sorted(given.keys() & decided)):
                raise UserError(f"{as_flag(idle[0])} has no effect with {as_flag(flag)}.")
        if "rule" in given and given.keys() & {"holders", "needed"}:
            raise UserError("--rule names the holders, so leave out --holders and --needed.")
        needed = given.pop("needed", None) if given.get("scheme") == "parts" else None
        super().prepare()
        if needed not in (None, self.project.recipe[SHARES].holders):
            raise UserError(
                "Parts need every slide. Leave out --needed, or choose --scheme sealed."
            )
        _refuse_file_name(given.get("message", ""))
        if not secrets:
            given["message"] = _read_message(given.get("encoding", "utf-8"))
        recipe = self.project.recipe.edit(SHARES, message=given.get("message", ""))
        self.project.recipe = recipe.set(SLIDE_SHEETS, _layout(recipe[SLIDE_SHEETS]))
        self._use_class_list()

    def _use_class_list(self) -> None:
        """Any group of a saved project may have been printed."""
        if path := self.given.get("class_"):
            saved = self.project.recipe[SHARES].class_list
            newer = read_class_list(path, self.given.get("encoding", "utf-8"))
            groups = updated(saved, newer, printed=saved)
            self.project.recipe = self.project.recipe.edit(SHARES, class_list=groups, by_class=True)
            self.inputs += [path, *self.project.recipe[SHARES].pictures()]

    def check(self, out: StrPath | None) -> None:
        super().check(out)
        if save := self.given.get("save"):
            check_suffix(save, SUFFIX)
            if check_writable(save).exists() and not self.force and holds_made_things(save):
                raise UserError(
                    f"{save} holds slides or corrections, which cannot be made again. "
                    "Choose another name, or add --force."
                )

    def compute(self, report: Report) -> Shares:
        is_dealt = "project" in self.given and "class_" not in self.given
        made = self._saved() if is_dealt else super().compute(report)
        made = self._checked_against_saved(made) if "project" in self.given else made
        sheets = made.sheets if "set" in self.given else _layout(self.project.recipe[SLIDE_SHEETS])
        made = made.printed(sheets.replace(**self.values(_PRINTING)))
        self.dealt = made.printed(_layout(made.sheets))
        made.jobs()  # refuses a slide or a group that there is not, before anything is written
        if slides := self.given.get("attack"):
            guessed = made.attack(slides, report=span(report, 1, 1))
            findings = {"attack": guessed.success, "chance": guessed.chance}
            made = replace(made, notes=(*made.notes, guessed.describe(slides)), findings=findings)
        return made

    def _checked_against_saved(self, made: Shares) -> Shares:
        saved = {code for kept in self.project.kept for code in kept.result.codes}
        if not (new := [slides.title for slides in made.sets if slides.code not in saved]):
            return made
        whose = f"Group{'s' * (len(new) > 1)} {listed(new, 5, ', ')}"
        if "save" not in self.given:
            raise UserError(f"{whose} would get new slides. Add --save, so that they are kept.")
        return replace(
            made, notes=(*made.notes, f"{whose}: the slides are new, and fit no earlier ones.")
        )

    def _saved(self) -> Shares:
        name, code = self.given["project"], self.given.get("set", "").upper()
        deals: list[Shares] = [kept.result for kept in reversed(self.project.kept)]
        if not code and (current := self.project.result(SHARES)):
            return current
        for made in (made for made in deals if code in made.codes):
            group = made.codes.index(code) + 1 if len(made.sets) > 1 else None
            return made.printed(_layout(made.sheets).replace(group=group))
        codes = listed(list(dict.fromkeys(code for made in deals for code in made.codes)), 20)
        known = f" Choose one of its sets with --set: {codes}." if deals else ""
        raise UserError(
            f"{name} holds no {f'set {code}' if code else 'slides of its message'}.{known}"
        )

    def run(
        self, out: StrPath | None = None, force: bool = False, report: Report = silent
    ) -> Shares:
        made = super().run(out, force, span(report, 0, 0.95))
        if save := self.given.get("save"):
            if out is not None:
                self.project.keep(SHARES, self.dealt, "Exported")
            with protecting(self.inputs, force):
                save_project(self.project, save, span(report, 0.95, 1))
        return made

    def write(self, result: Shares, out: StrPath, report: Report) -> Shares:
        self.written = written = result.export(out, report)
        return replace(result, notes=result.notes + written.notes)

    def summary(self, result: Shares, out: StrPath | None) -> str:
        files, codes = counted(len(self.written), "file"), listed(result.printed_codes, 3, ", ")
        return f"{result.describe()}. Wrote {files} in {out}, of set {codes}."

    def facts(self, result: Shares) -> dict[str, Any]:
        return result.facts() | {"codes": result.codes, "files": self.written}

    @classmethod
    def call(cls, project: Project, **more: Any) -> Call:
        """Without the secret, which the command then asks for."""
        call = super().call(project, **more)
        for name, placeholder in {"qr": "TEXT", "image": "PICTURE"}.items():
            if name in call.options:
                call.options[name] = placeholder
        if project.recipe[SHARES].by_class:
            call.options["class_"] = "LIST.csv"
        return call


def _layout(sheets: SlideSheets) -> SlideSheets:
    return SlideSheets(**sheets.model_dump(include=_LAYOUT))


def _refuse_file_name(message: str) -> None:
    """Windows ignores a space at the end of a name, so that remedy is looked for first."""
    if not message.endswith(" ") and os.path.isfile(message):  # noqa: PTH113 - it bears any name
        raise UserError(
            f"{message} could be the message, or the file of that name. To share what the file "
            f'holds, give it on standard input (< "{message}"), or as --image if it is a picture. '
            f'To share the name itself, end it with a space: "{message} ".'
        )


def _read_message(encoding: str) -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        end = "Ctrl+Z" if sys.platform == "win32" else "Ctrl+D"
        print(f"Type the message, then {end} on a line of its own.", file=sys.stderr)
    return decode_text(sys.stdin.buffer.read(MAX_TEXT_BYTES + 1), "The message", encoding)
