import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import glyphstudio
from glyphstudio.compute.features.mix import FeatureParams, describe_glyphs, describe_more
from glyphstudio.compute.features.structure import structure_features
from glyphstudio.compute.hashing.figures import Curve
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.project.experiments import BY_NAME
from glyphstudio.project.experiments.findings import Verdict
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe


@pytest.mark.parametrize(
    ("restricted", "verdict"), [(0.1, Verdict.HELD), (0.21, Verdict.CLOSE), (0.3, Verdict.FAILED)]
)
def test_the_verdict_follows_the_measurements(restricted, verdict):
    spread = np.array([-0.02, 0, 0.02])
    pair = [Curve("", "", mean + spread, np.empty(0)) for mean in (0.2, restricted)]
    run = {"paper-figure": SimpleNamespace(figures=[SimpleNamespace(curves=pair * 4)])}
    findings = BY_NAME["hash-loose"].judge(run)
    assert [each.verdict for each in findings] == [verdict] * 4
    assert f"{restricted:.1%}, against 20.0%" in findings[0].ours


def test_the_recogniser_is_held_to_the_papers_accuracy_and_to_the_cnn():
    scores = [
        SimpleNamespace(method=method, accuracy=accuracy, train_seconds=seconds, test_seconds=0)
        for method, accuracy, seconds in [("tsne", 0.95, 1), ("pca", 0.5, 1), ("cnn", 0.99, 9)]
    ]
    experiment = BY_NAME["urdu-numerals-10-folds"]
    findings = experiment.judge({"evaluation": SimpleNamespace(accuracy=0.95, scores=scores)})
    assert [each.verdict for each in findings] == [Verdict.HELD, Verdict.FAILED, Verdict.HELD]
    assert "fast schedule" in experiment.ours


def test_the_command_prints_and_writes_both_figures_and_the_verdict(command):
    words = "reproduce", "kanji-variance", "--text", "abc", "--size", "16"
    said = command(*words, "--out", "found")
    for text in (said, Path("found/findings.csv").read_text()):
        assert all(part in text for part in ("66.6%", "100.0% in 2", "not measured"))
    assert Path("found/variance.csv").exists()
    assert json.loads(command(*words, "--json"))["findings"][0]["verdict"] == "not measured"


@pytest.mark.parametrize(
    ("words", "complaint"), [(["urdu"], "urdu-perplexity"), (["nmf-atoms", "--size", "20"], "own")]
)
def test_a_wrong_experiment_is_refused(command, words, complaint):
    assert complaint in command("reproduce", *words, status=2)


@pytest.mark.parametrize("experiment", BY_NAME.values(), ids=BY_NAME)
def test_every_experiment_reads_the_users_data(experiment):
    own = experiment.on(GlyphParams(source="mine.npz"))
    assert own.stage is experiment.stage
    assert own.applied_to(Recipe()).files(own.stage) == ["mine.npz"]
    assert own.notes[0] == "Data: mine.npz."


def test_images_of_any_size_can_be_the_message(tmp_path):
    np.savez(path := tmp_path / "mine.npz", images=glyphstudio.render(text="吧仃", size=28).images)
    assert "of the 2;" in glyphstudio.reproduce("nmf-encoding", path).findings[1].ours


def test_the_sources_font_is_used_where_it_is_installed():
    blog, present = BY_NAME["kanji-variance"], glyphstudio.render(text="a").fonts[0]
    assert replace(blog, font=present).with_installed_font().glyphs.font == present
    without = replace(blog, font="No Such Mincho").with_installed_font()
    assert without.glyphs.font is None
    assert "No Such Mincho is not installed" in without.data


def test_the_joined_features_are_784_pixels_and_10_counts_unscaled():
    images = glyphstudio.render(text="0148ij", size=28).images
    plain = np.hstack([images.reshape(6, 784) / 255, structure_features(images)])
    joined = describe_glyphs(images, FeatureParams(features="joined"))
    np.testing.assert_allclose(joined.vectors, plain - plain.mean(axis=0), atol=1e-4)
    np.testing.assert_allclose(describe_more(images, joined.spaces), joined.vectors, atol=1e-5)


def test_figure_7_is_judged_by_its_own_three_maps_unless_they_were_stopped():
    data = GlyphParams(text="0123", synthetic_writers=8)
    experiment = BY_NAME["urdu-numerals-joined"].on(data)
    project = Project(experiment.applied_to(Recipe()).edit(experiment.stage, paper=False))
    helps, fused = experiment.outcome(project).findings
    comparison = project.result(experiment.stage)
    assert [m.described.params.features for m in comparison.maps] == ["raw", "joined", "fused"]
    scores = [f"{each.chart.accuracy:.1%}" for each in comparison.maps]
    assert f"{scores[1]}, against {scores[0]} (Standard, 784 pixels)" in helps.ours
    assert f"{scores[2]}, against {scores[1]} (Standard, 794 joined)" in fused.ours

    project.give(experiment.stage, replace(comparison, maps=comparison.maps[:2]))
    assert {each.verdict for each in experiment.outcome(project).findings} == {Verdict.UNMEASURED}
