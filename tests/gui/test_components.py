"""Comparing runs of the methods that learn components."""

import json

from glyphstudio.assets import bundled_fonts
from glyphstudio.project.stages.comparison import COMPARISON
from glyphstudio.project.stages.glyphs import GLYPHS


def test_two_runs_over_five_seeds_give_the_same_numbers_as_their_copied_command(
    window, settle, command
):
    panel = window.panel("comparison")
    window.session.edit(GLYPHS, font=str(bundled_fonts()[0]), size=48, rows=tuple(range(20)))
    panel.seeds.stepBy(4)
    window.session.start(COMPARISON)
    settle()
    ours, paper = (dict(zip(panel.table.header, row, strict=True)) for row in panel.table.rows)
    assert (ours["Method"], ours["Left whole"]) == ("Components", "0.0 ± 0.0")
    assert panel.plot.isVisible()

    sweeps = [json.loads(command(*call.words(), "--jobs", 1, "--json")) for call in panel.calls()]
    assert sum(sweep["runs"] for sweep in sweeps) == 10
    summary = [row for sweep in sweeps for row in sweep["summary"]]
    again = [f"{row['wrong_pixels']:.1%} ± {row['wrong_pixels_sd']:.1%}" for row in summary]
    assert again == [ours["Wrong pixels"], paper["Wrong pixels"]]
    assert summary[1]["wrong_pixels"] > 2 * summary[0]["wrong_pixels"]
