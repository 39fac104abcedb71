"""The whole campaign as linked pages or notes."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from benchmarks.workloads import campaign


def test_nothing_is_cut_and_every_link_arrives(book, shell):
    book.record(campaign(450).replace("session", "note session") + "\nsession Last\nnote The end")
    shell("report --site site --referee")
    pages = {path.name: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in Path("site").glob("*.html")}
    anchors = {name: {tag["id"] for tag in page.select("[id]")} for name, page in pages.items()}
    entries = {anchor for found in anchors.values() for anchor in found if anchor.startswith("entry-")}
    assert len(entries) == book.head()[0] and "session-0-2.html" in pages
    for name, page in pages.items():
        for link in page.select("a[href]"):
            file, _, anchor = link["href"].partition("#")
            assert not anchor or anchor in anchors[file or name]
            assert (file or name) in pages


def test_notes_link_to_each_others_headings(demo, shell):
    shell("report --site vault --format md")
    life = Path("vault/character-brannoc.md").read_text("utf-8")
    links = re.findall(r"\]\(([\w-]+\.md)#([^)]+)\)", life)
    assert "## Death" in life and "## Kills" in life and links
    assert all(f"### {unquote(heading)}\n" in Path("vault", file).read_text("utf-8") for file, heading in links)


def test_only_its_own_files_are_rewritten_or_removed(demo, shell):
    demo.enter("add Zed")
    shell("report --site site")
    Path("site/session-9.html").write_text("mine")
    demo.enter("undo")
    shell("report --site site")
    assert not Path("site/character-zed.html").exists() and Path("site/session-9.html").read_text() == "mine"


@pytest.mark.parametrize(("folder", "cause"), [("site", "is not Woundbook's"), ("site/index.html", "is a file")])
def test_another_programs_file_is_never_written_over(demo, shell, folder, cause):
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    assert cause in shell(f"report --site {folder}", 1).err
    assert [path.read_text() for path in Path("site").iterdir()] == ["mine"]
