"""The labels of someone else's form, and the order of numbered things."""

import zipfile

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import glyphstudio
from benchmarks._sheets import print_form
from glyphstudio import UserError
from glyphstudio.glyphs.order import reading_order
from glyphstudio.glyphs.scanning.labels import parse_labels, stored_labels
from glyphstudio.glyphs.scanning.options import Sheets
from glyphstudio.glyphs.scanning.reader import page_labels
from glyphstudio.printing.charts import Scatter

LETTERS = [*"ABCDEF"]
NUMBERS = [str(number) for number in range(1, 13)]
WORDS = ["alif", "be", "pe", "te", "se", "jim"]


def parsed(name, text):
    return parse_labels(text, Sheets(rows=2, columns=3, labels=name))


@pytest.mark.parametrize(
    ("name", "text", "labels"),
    [
        ("l.csv", "A,B,C\r\nD,E,F\r\n", LETTERS),
        ("l.CSV", "A; B; C;\nD; E; F;\n;;;\n", LETTERS),
        ("l.tsv", "A\tB\tC\nD\tE\tF", LETTERS),
        ("l.csv", "label\nA\nB\nC\nD\nE\nF\n", LETTERS),
        ("l.csv", "x',y'\nA,B\nC,D\n", ["x'", "y'", *"ABCD"]),
        ("l.txt", "y\u0331 A B C", ["y\u0331", *"ABC"]),
        ("l.csv", "Zeichen\nA\nB\nC\nD\nE\nF\n", LETTERS),
        ("l.csv", "\n".join(["Nummer", *NUMBERS]), NUMBERS),
        ("l.csv", "A\nB\n\nD\nE\nF\n", ["A", "B", "", "D", "E", "F"]),
        ("l.csv", 'Zeichen\nA\n""\nC\nD\nE\nF\n', ["A", "", "C", "D", "E", "F"]),
        ("l.csv", "label\nalif\n\npe\nte", ["alif", "", "pe", "te"]),
        ("l.csv", "A\nB\nC\n\nD\nE\nF\n", LETTERS),
        ("l.csv", "\r\r\n".join(LETTERS), LETTERS),
        ("l.csv", "ch\nb\nc\nd\ne\nf", ["ch", *"bcdef"]),
        ("l.csv", "box,Label\n1,A\n2,B\n3,C\n", [*"ABC"]),
        ("l.csv", "Class 3, spring\n\nbox;label\n1;A\n \n2;B\n3;C\n", [*"ABC"]),
        ("l.csv", "Class 3\n标签\nA\nB\nC\nD\nE\nF", LETTERS),
        ("l.csv", "汉字,tag,gt\nfox,owl,ant", ["汉字", "tag", "gt", "fox", "owl", "ant"]),
        ("l.csv", "x,y,z\n字,a,b", [*"xyz字ab"]),
        ("l.csv", '",",;,""""\nch,10,A', [",", ";", '"', "ch", "10", "A"]),
        ("l.csv", ";\nA\nB", [*";AB"]),
        ("l.csv", "\n".join(WORDS), WORDS),
        ("l.txt", "\n".join(NUMBERS), NUMBERS),
        ("l.txt", "10 11 12 13", ["10", "11", "12", "13"]),
        ("l.txt", "\n".join(WORDS), WORDS),
        ("l.txt", "a b c ch", ["a", "b", "c", "ch"]),
        ("l.txt", "label\nA\nB\nC\nD\nE\nF\n", LETTERS),
        ("l.txt", "A, B, C, D, E, F", LETTERS),
        ("l.txt", "ABC\nDEF\n", LETTERS),
        ("l.txt", "ABCD E F", LETTERS),
        ("l.txt", "AB CD EF GH IJ KL", [*"ABCDEFGHIJKL"]),
        ("l.txt", "A，B、C，D، E，F", LETTERS),
        ("l.txt", "012 345 678 9", [*"0123456789"]),
        ("l.txt", "A B 0123456789", [*"AB0123456789"]),
        ("l.txt", "999 1000 1001", ["999", "1000", "1001"]),
        ("l.csv", "A,,C\nD,,F", ["A", "", "C", "D", "", "F"]),
        ("l.csv", 'A\n"\n,\nB', [*'A",B']),
        ("l.txt", "123\n456\n", [*"123456"]),
        ("l.txt", "0123456789", [*"0123456789"]),
        ("l.txt", "A,B,C.", [*"A,B,C."]),
        ("l.txt", ". , ; : ,", [*".,;:,"]),
        ("l.txt", "好好 学习", [*"好好学习"]),
    ],
)
def test_labels_are_read_as_they_were_meant(name, text, labels):
    assert parsed(name, text) == labels


def test_an_empty_cell_leaves_its_box_out_and_shifts_nothing():
    labels = parsed("l.csv", "A,,C\nD,E,\n")
    assert page_labels(Sheets(rows=2, columns=3), labels) == [["A", None, "C", "D", "E", None]]


@pytest.mark.parametrize(
    "text", ["1,A\n2,B\n3,C\n4,D\n5,E\n6,F", ",0\n0,A\n1,B", "Nr,Zeichen\n1,A\n2,B\n3,C"]
)
def test_an_unclear_table_is_refused(text):
    with pytest.raises(UserError, match="headed “label”"):
        parsed("l.csv", text)


@pytest.mark.parametrize(
    "cells",
    [["Zeichen", *"ABCDE"], ["Buchstabe", *WORDS], ["字", *"一二三四五六"], [*"AB", "", *"CD"]],
)
def test_a_column_that_may_be_shifted_is_refused(cells):
    with pytest.raises(UserError, match="headed “label”"):
        parsed("l.csv", "\n".join(cells))


def test_a_word_that_could_be_a_heading_stays_a_label_where_the_boxes_need_it():
    words = ["apple", "symbol", "pear", "A", "plum", "fig"]
    assert parsed("l.csv", "\n".join(words)) == words
    assert parsed("l.csv", "\n".join(["Class 3", "label", "ch", *"abcde"])) == ["ch", *"abcde"]
    with pytest.raises(UserError, match="headed “label”"):
        parsed("l.csv", "\n".join(words[:5]))


def test_labels_come_from_json_numbers_and_spreadsheets(tmp_path):
    (tmp_path / "l.json").write_text('[[9, 10, null], [11.0, "a", 12]]')
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ("".join(map(cell.format, row)) for row in (["box", "label"], [1, 10], [2, "ก"]))
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "l.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
    for name, labels in ("l.json", ["9", "10", "", "11", "a", "12"]), ("l.ods", ["10", "ก"]):
        sheets = Sheets(rows=2, columns=3, labels=str(tmp_path / name))
        assert stored_labels(sheets, "utf-8") == labels


def test_numbered_labels_are_in_natural_order_and_others_as_given():
    assert reading_order(["w1", "w10", "w2", "w1"]) == ["w1", "w2", "w10"]
    assert reading_order("5041") == [*"0145"]
    assert reading_order("qwe1") == [*"qwe1"]


def test_a_form_follows_the_numbers_of_files_whose_rows_stay_sorted_by_path(tmp_path):
    for name in ("1", "2", "10"):
        Image.linear_gradient("L").save(tmp_path / f"{name}.png")
    assert glyphstudio.render(tmp_path).labels == ("1", "10", "2")
    assert glyphstudio.form(tmp_path).prompts.labels == ("1", "2", "10")


def test_scans_in_a_folder_follow_their_numbers(tmp_path):
    page, _ = print_form(glyphstudio.form(text="A"), dpi=130)
    for name in ("10.bmp", "2.bmp"):
        page.save(tmp_path / name)
    assert glyphstudio.scan(tmp_path, writer_by="file").writers == ("2.bmp", "10.bmp")


def test_a_chart_lists_its_classes_in_natural_order():
    axes = Figure().subplots()
    Scatter("", "", "", np.eye(3, 2), ["1", "10", "2"]).draw(axes)
    assert [text.get_text() for text in axes.get_legend().texts] == ["1", "2", "10"]
