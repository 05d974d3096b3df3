"""A group's slides change only when its own secret or scheme does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import glyphstudio
from glyphstudio.project import project as project_module
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import open_project, save_project

SMALL = {"slide": "quarter"}


def deal(project, *messages, **changes):
    changes |= {"message": "\n---\n".join(messages)} if messages else {}
    project.recipe = project.recipe.edit(SHARES, **SMALL | changes)
    return project.compute(SHARES).sets


def test_an_edit_deals_only_the_group_that_it_touches():
    project = Project()
    a, b, c = deal(project, "A", "B", "C")
    assert deal(project, "A", "B", "C", "D")[:3] == (a, b, c)
    *same, other = deal(project, "A", "B", "X")
    assert same == [a, b]
    assert other.code != c.code
    assert deal(project, "B", "C") == (b, c)
    assert deal(project, tone="halftone", keep_parts=True, cell=1.25, language="ja") == (b, c)
    assert not {b, c} & {*deal(project, holders=3)}


def test_retyping_one_of_several_equal_messages_moves_no_other_set():
    project = Project()
    _, *others = deal(project, "A", "A", "A", "B")
    deal(project, "", "A", "A", "B")
    assert [*deal(project, "O", "A", "A", "B")[1:]] == others


def test_a_cover_that_is_chosen_again_is_read_again(tmp_path):
    path, project = tmp_path / "cover.png", Project()
    Image.fromarray(np.eye(9, dtype=bool)).save(path)
    first = deal(project, "A", scheme="disguised", cover=(str(path),))
    project.forget(SHARES)
    assert deal(project) == first
    Image.fromarray(np.eye(9, dtype=bool)[::-1]).save(path)
    project.forget(SHARES)
    assert deal(project) != first


def test_dealing_one_group_again_leaves_the_others_and_can_be_undone():
    project = Project()
    a, b = deal(project, "A", groups=2)
    first, second = deal(project, retired=(b.code,))
    assert first is a
    assert (second.toner(1) != b.toner(1)).any()
    assert deal(project, retired=()) == (a, b)


@given(st.lists(st.lists(st.sampled_from("AB"), min_size=1, max_size=3), min_size=2, max_size=5))
def test_no_two_secrets_share_a_pad_and_no_two_groups_a_set(edits):
    project, secret_of, before = Project(), {}, ([], ())
    for messages in edits:
        is_new = not project.snapshot(
            project.recipe.edit(SHARES, **SMALL, message="\n---\n".join(messages))
        ).entry(SHARES)
        sets = deal(project, *messages)
        assert len({slides.code for slides in sets}) == len(sets)
        for message, slides in zip(messages, sets, strict=True):
            assert secret_of.setdefault(slides.toner(1).tobytes(), message) == message
        for message, slides, was, had in zip(messages, sets, *before, strict=False):
            assert slides is had or message != was or not is_new
        before = messages, sets


def test_a_picture_keeps_its_slides_until_its_pixels_change(tmp_path):
    path, project = tmp_path / "secret.png", Project()
    Image.fromarray(np.eye(9, dtype=bool)).save(path)
    (first,) = deal(project, image=path)
    assert deal(project, groups=2, font="Noto Sans Thai")[0] is first
    Image.fromarray(np.eye(9, dtype=bool)[::-1]).save(path)
    project.forget(SHARES)
    assert deal(project)[0].code != first.code


def test_slides_outlive_the_cache(monkeypatch):
    monkeypatch.setattr(project_module, "STALE_BYTES", 0)
    project = Project()
    first, before = deal(project, "noon"), project.recipe
    deal(project, "moon")
    project.compute(GLYPHS)
    project.recipe = before
    assert project.result(SHARES).sets == first


def test_a_save_holds_the_slides_that_were_still_to_be_dealt(tmp_path):
    project = Project(Recipe().edit(SHARES, message="noon"))
    dealing = project.work(SHARES)
    save_project(project.snapshot(), tmp_path / "p.gstudio")
    shown = dealing(lambda *_: None).result
    assert open_project(tmp_path / "p.gstudio").result(SHARES).codes == shown.codes


def test_a_printed_set_stays_through_edits_and_saves_and_prints_again(command, tmp_path):
    words = "--slide quarter --format png --save p.gstudio --out first"
    command("share", "A\n---\nB", *words.split())
    project = open_project("p.gstudio")
    old = project.result(SHARES).codes[1]
    deal(project, "A", "Z")
    save_project(project, "p.gstudio")
    assert old in command("share", "--project", "p.gstudio", "--set", old.lower(), "--out", "again")
    again = {path.name: path.read_bytes() for path in (tmp_path / "again").iterdir()}
    assert sorted(again) == ["group-2-slide-1.png", "group-2-slide-2.png"]
    assert all((tmp_path / "first" / name).read_bytes() == data for name, data in again.items())
    assert old in command("share", "--project", "p.gstudio", "--set", "X", "--out", "x", status=2)


def test_run_deals_nothing_that_no_project_would_hold(tmp_path):
    save_project(Project(Recipe().edit(SHARES, message="")), tmp_path / "p.gstudio")
    with pytest.raises(glyphstudio.UserError, match="none were saved"):
        glyphstudio.run(tmp_path / "p.gstudio", out=tmp_path / "out")
