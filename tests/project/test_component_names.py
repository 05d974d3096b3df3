"""Names of atoms and of parts, and search by them."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import glyphstudio
from glyphstudio.dictionaries.atom_names import name_atoms
from glyphstudio.dictionaries.given_names import GivenNames
from glyphstudio.dictionaries.library import Library
from glyphstudio.dictionaries.search import Index, contents, terms
from glyphstudio.dictionaries.shipped import Catalogue

TEXT = "清请情河江湖泉林森吧杷한"


def library_of(source=None, **settings):
    """Of a dictionary that was learned from images without labels."""
    catalogue = Catalogue.of(glyphstudio.learn(glyphstudio.render(source, **settings).images))
    return Library.of(catalogue, name_atoms(catalogue))


@pytest.fixture(scope="module")
def demo():
    return library_of("demo", size=64)


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("青", "清请情"),
        ("氵青", "清"),
        ("⿰氵青", "清"),
        ("水 + 青", "清"),
        ("\u2f54，青", "清"),  # the Kangxi radical for water
        ("\u2ea1月", "清湖"),  # the radical supplement's three dots
        ("古", "湖"),
        ("木木", "林森"),
        ("木木木", "森"),
        ("言", "请"),
        ("\u1112", "한"),  # as an initial, and not as a letter
        ("青木", ""),
        (" ", ""),
    ],
)
def test_search_reaches_every_level_and_form(asked, found):
    index = Index.of(Counter(contents(character)) for character in TEXT)
    assert {TEXT[row] for row in index.find(terms(asked))} == set(found)


def test_the_form_that_was_asked_for_comes_first():
    index = Index.of(Counter(contents(character)) for character in "江泉")
    assert (index.find(["氵"]), index.find(["水"])) == ([0, 1], [1, 0])


def test_unlabelled_images_are_named_and_found(demo):
    labels = glyphstudio.render("demo", size=8).labels
    assert set("口扌木亻古巴") <= set(demo.names)
    assert [labels[row] for row in demo.index.find(["口", "巴"])] == ["吧"]


@pytest.mark.parametrize("text", ["กขคงจฉชซญดตถทนบปผพฟมยรลวสหอฮ", "abcdefghjkmnpqrsuvwxyz23456789"])
def test_other_scripts_get_no_names(text):
    assert not any(library_of(text=text, size=48).names)


def test_a_name_follows_its_atom_to_another_place_and_size(demo):
    names = demo.renamed(GivenNames(), [demo.names.index("巴")], "snake")
    assert list(names.on(demo.catalogue.atoms[::-1])) == [demo.names[::-1].index("巴")]
    again = library_of("demo", size=80)
    assert [again.names[atom] for atom in again.with_names(names).given] == ["巴"]


def test_shapes_with_no_name_can_be_merged(demo):
    blank = replace(demo, voted=("",) * len(demo.voted), readings={})
    first, second = blank.components[:2]
    merged = blank.with_names(blank.merged(GivenNames(), first.forms, second)).components[0]
    assert set(merged.forms) == {*first.forms, *second.forms}
    assert set(merged.holders) == {*first.holders, *second.holders}


def test_decompose_describes_images_whatever_their_labels_say(command):
    np.savez("set.npz", images=glyphstudio.render(text="湖想").images, labels=["好", "=1+1"])
    printed = command("decompose", "set.npz", "--parts", 3, "--out", "parts.csv", "--json")
    assert json.loads(printed)["ids"] == ["⿰氵⿰古月", "⿱⿰木目心"]
    assert Path("parts.csv").read_text("utf-8-sig").splitlines() == [
        "item,label,ids",
        "好,好,⿰氵⿰古月",
        "'=1+1,'=1+1,⿱⿰木目心",
    ]
    assert "⿰女子" in command("decompose", "--text", "好")
    assert "no names" in command("decompose", "--text", "E")


def test_outlines_are_titled_with_the_names_of_their_parts(command):
    command("decompose", "--text", "好", "--out", "parts.svg")
    titles = ElementTree.parse("parts.svg").iterfind(".//{*}path/{*}title")
    assert [title.text for title in titles] == ["女", "子"]


def test_a_simple_character_stays_whole_unless_parts_are_asked_for():
    images = glyphstudio.render(text="日未干目心好羽转").images
    found = glyphstudio.decompose(images)
    assert found.parts.max((1, 2)).tolist() == [1, 1, 1, 1, 1, 2, 2, 2]
    assert found.names[:3] == [["日"], ["未"], ["干"]] and found.ids[-1] == "⿰车专"
    assert ((found.parts > 0) == (images >= 128)).all()
    assert ((found.found.atoms >= 0) == (found.found.slots >= 0)).all()
    assert glyphstudio.decompose(images, parts=2).parts.max((1, 2)).min() == 2
