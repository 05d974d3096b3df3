import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def test_the_examples_of_the_commands_and_the_api_run(command):
    page, names = ROOT / "docs/commands.md", {}
    for line in "".join(blocks(page, "sh")).splitlines():
        assert command(*shlex.split(line)[1:])
    for code in blocks(page, "python"):
        exec(code, names)
    assert Path("labels.csv").read_text().splitlines()[1].startswith("2,2,")
    assert len(names["done"].summary()) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_every_flag_shown_exists(page, command):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
    for name, rest in re.findall(r"^glyphstudio (\w+)(.*)", "".join(blocks(page, "sh")), re.M):
        known = command(name, "--help")
        assert [flag for flag in re.findall(r"--[a-z-]+", rest) if flag not in known] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_a_section_find_its_heading(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    for target, anchor in links:
        text = (page.parent / (target or page.name)).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower(), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
