import gzip
import json
import signal
import subprocess
import sys

import pytest

from spacy_zero import to_json
from spacy_zero.cli import main
from spacy_zero.jobs.formats import NAMES
from spacy_zero.jobs.sources import read_file

TEXT = "太郎は本を買った。花子に貸した。"
COMMAND = [sys.executable, "-m", "spacy_zero", "resolve", "--format", "jsonl"]


@pytest.fixture
def resolve(capsys):
    def run(*arguments):
        status = main(["resolve", "--format", "jsonl", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def many(tmp_path):
    path = tmp_path / "many.jsonl"
    path.write_text("".join(json.dumps({"id": i, "text": TEXT * 5}) + "\n" for i in range(250)))
    return path


@pytest.mark.parametrize("name", NAMES)
def test_every_format(resolve, name):
    status, out, err = resolve("--text", TEXT, "--format", name)
    assert (status, err) == (0, "")
    assert "太郎" in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize("text", [f"{TEXT}\r\n", "走った。", "東京へ行く", "カメラを買いました"])
def test_encodings(tmp_path, encoding, text):
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    (source,) = read_file(str(path), None, as_lines=False)
    assert source.record["text"] == text


def test_json_lines_pass_their_keys_through_and_survive_bad_lines(resolve, nlp, tmp_path):
    turns = [{"speaker": "ケン", "text": "すぐ行きます。"}]
    lines = [json.dumps({"id": 7, "text": TEXT, "tag": [1]}), "", "{oops", '{"text": 3}']
    lines += [json.dumps({"text": "\ud83d"}), json.dumps({"turns": turns})]
    (path := tmp_path / "a.jsonl.gz").write_bytes(gzip.compress("\r\n".join(lines).encode()))
    status, out, err = resolve(path, tmp_path / "missing.txt")
    first, second = map(json.loads, out.splitlines())
    assert status == 1
    assert first == {"id": 7, "tag": [1], **to_json(nlp(TEXT))}
    assert second["zeros"][0]["participant"] == "ケン"
    causes = [":3: The line is not JSON", ':4: The record needs "text"', "surrogate", "missing.txt"]
    assert all(cause in line for cause, line in zip(causes, err.splitlines(), strict=True))


def test_output_never_replaces_an_input(resolve, tmp_path):
    (path := tmp_path / "a.txt").write_text(TEXT, "utf-8")
    (link := tmp_path / "link.txt").symlink_to(path)
    status, _, err = resolve(path, "--output", link)
    assert (status, path.read_text("utf-8")) == (2, TEXT)
    assert "also an input" in err


def test_a_failed_run_keeps_the_old_output(resolve, tmp_path):
    (path := tmp_path / "out.jsonl").write_text("old")
    assert resolve(tmp_path / "missing.txt", "--output", path)[0] == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_standard_input(python):
    assert json.loads(python(*COMMAND[1:], input=TEXT))["text"] == TEXT


def test_processes_keep_the_order(python, resolve, many):
    assert python(*COMMAND[1:], many, "--processes", 2) == resolve(many)[1]


@pytest.mark.parametrize("ending", ["pipe", "interrupt"])
def test_an_early_end_leaves_no_traceback(many, ending):
    command = [*COMMAND, many, "--processes", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        if ending == "pipe":
            child.stdout.close()
        else:
            child.send_signal(signal.SIGINT)
            child.stdout.read()
        assert child.stderr.read() == b""
    assert child.returncode == {"pipe": 141, "interrupt": 130}[ending]
