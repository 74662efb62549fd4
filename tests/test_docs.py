"""Every link in the manual arrives, and so does every mention of a page in the code."""

import re

import pytest

from kernel_ladder import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/*.md")])


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them of headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", text):
        file, _, anchor = link.partition("#")
        yield (page.parent / file).resolve() if file else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_arrives(page):
    dead = [
        f"{target}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert dead == []


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert [page for page in ROOT.glob("docs/**/*.md") if page not in linked] == []


def test_the_code_names_only_pages_that_exist():
    folders = ["analysis", "configs", "kernels", "profiles", "reports/templates", "workflow"]
    files = [path for each in folders for path in (ROOT / each).rglob("*.*") if path.is_file()]
    named = {
        (path.name, page.decode())
        for path in files
        if path.suffix != ".pyc"
        for page in re.findall(rb"\bdocs/[\w/-]+\.md", path.read_bytes())
    }
    assert [each for each in named if not (ROOT / each[1]).exists()] == []
