"""The manual's examples. They must print what their `# →` comments say."""

import re
import shlex
from pathlib import Path

import pytest

from spacy_zero.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


# The examples for Ray run with its other tests, on their cluster.
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "python") and p.stem != "speed"], ids=lambda p: p.name
)
def test_python_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = "".join(blocks(page, "python"))
    exec(code, {})
    promised = re.findall(r"(?:^ *print\(.*  |^ *)# → (.*)", code, re.M)
    assert capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize("example", [b for page in PAGES for b in blocks(page, "console")])
def test_console_examples(example, capsys):
    command, _, promised = example.partition("\n")
    assert main(shlex.split(command)[2:]) == 0
    shown, promised = (
        re.sub(r"\d\.\d\d", "score", text).strip() for text in (capsys.readouterr().out, promised)
    )
    assert shown == promised


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
