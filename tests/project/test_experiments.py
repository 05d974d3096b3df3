import csv
import json
from pathlib import Path

import numpy as np
import pytest
from joblib.externals.loky import get_reusable_executor

import glyphstudio
from glyphstudio.progress import Cancelled
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.comparison import COMPARISON
from glyphstudio.project.stages.deck import DECK
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.storage import save_project

GRID = {"method": ["paper", "boolean"], "rank": [4, 8]}


def table(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def test_run_writes_a_project_s_results_and_recomputes_the_same(command):
    project = Project(Recipe().edit(GLYPHS, size=48))
    project.compute(DECK)
    project.compute(COMPARISON)
    save_project(project, "work.gstudio")
    command("run", "work.gstudio", "--out", "kept")
    command("run", "work.gstudio", "--out", "again", "--recompute")
    for folder in ("kept", "again"):
        atoms = np.load(f"{folder}/dictionary/dictionary.npz")["atoms"]
        assert (atoms == project.result(DICTIONARY).atoms).all()
        assert Path(folder, "deck/cards.pdf").read_bytes().startswith(b"%PDF")
        assert [row["Method"] for row in table(f"{folder}/comparison/comparison.csv")] == [
            "components",
            "paper",
        ]


def test_a_sweep_tabulates_the_spread_of_what_single_runs_give(command):
    grid = ["--grid", "method=paper,boolean", "--grid", "rank=4,0", "--grid", "size=24"]
    said = json.loads(
        command("sweep", "learn", "demo", *grid, "--seeds", 3, "--out", "s", "--json")
    )
    get_reusable_executor(reuse=True).shutdown()
    assert (said["runs"], len(table("s/runs.csv"))) == (12, 12)
    assert "Atoms should be" in said["notes"][0]
    errors = [
        glyphstudio.learn(method="paper", rank=4, size=24, seed=n).wrong_pixels for n in range(3)
    ]
    first, refused, *_ = table("s/summary.csv")
    assert float(first["wrong_pixels"]) == pytest.approx(np.mean(errors))
    assert float(first["wrong_pixels_sd"]) == pytest.approx(np.std(errors, ddof=1))
    assert refused["runs"] == "0"


def test_an_interrupted_sweep_resumes_unless_its_input_has_changed(tmp_path):
    def stop_halfway(fraction, preview=None):
        if fraction >= 0.5:
            raise Cancelled

    def sweep(**more):
        source = tmp_path / "list.txt"
        return glyphstudio.sweep(
            "learn", source, grid=GRID, size=24, jobs=1, out=tmp_path / "s", **more
        )

    (tmp_path / "list.txt").write_text("好吧吱枝", encoding="utf-8")
    with pytest.raises(Cancelled):
        sweep(report=stop_halfway)
    assert (sweep().resumed, sweep().resumed) == (2, 4)
    (tmp_path / "list.txt").write_text("好吧吱枝技", encoding="utf-8")
    assert sweep().resumed == 0


def test_a_dask_cluster_gives_the_same_table():
    distributed = pytest.importorskip("distributed")
    local = glyphstudio.sweep("learn", grid=GRID, size=24, seeds=2, jobs=1)
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = glyphstudio.sweep(
            "learn", grid=GRID, size=24, seeds=2, scheduler=cluster.scheduler_address
        )
        assert cluster.scheduler.n_tasks >= 8
    assert [run["wrong_pixels"] for run in remote.runs] == [
        run["wrong_pixels"] for run in local.runs
    ]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("stack", "Cannot sweep"),
        ("learn --grid rank", "rank=8,16"),
        ("learn --grid rnak=1", "no option"),
    ],
)
def test_a_wrong_sweep_is_refused(command, words, complaint):
    assert complaint in command("sweep", *words.split(), "--jobs", 1, "--out", "s", status=2)
    assert not Path("s").exists()
