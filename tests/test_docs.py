"""The examples in the README, the docs and the help are run, and must print what they show."""

import doctest
import re
import shlex
from pathlib import Path

import click
import pytest

from sunderkit.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def path_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=path_of)


@pages_with("console")
def test_commands_print_what_the_page_shows(page, sunder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "console"):
        for example in block.split("$ sunder ")[1:]:
            command, _, shown = example.partition("\n")
            assert sunder.run(command).output.strip() == shown.strip(), command


@pages_with("pycon")
def test_python_examples_hold(page):
    examples = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted
    assert not failed


def prose_of(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors_of(page):
    """The anchors of a page's headings: lower case, no punctuation, and hyphens for spaces."""
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=path_of)
def test_links_and_their_anchors_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists(), link
        assert not anchor or anchor in anchors_of(linked), link


@pytest.mark.parametrize("name", ["list", "show", "hit", "odds", "compare", "tune"])
def test_help_examples_run(name, sunder):
    help_text = main.get_command(click.Context(main), name).help
    examples = re.findall(r"^ +sunder (.*)$", help_text, re.M)
    assert examples
    for example in examples:
        assert sunder(shlex.split(example))
