import json
import os
import signal
from pathlib import Path
from uuid import uuid4

import pyarrow.parquet
import pytest
import ray

from spacy_zero import to_json
from spacy_zero.ray import ZeroStage, resolve_files

TEXT = "太郎は本を買った。花子に貸した。"


@pytest.fixture(scope="module", autouse=True)
def cluster():
    ray.init(address="local", num_cpus=3, include_dashboard=False)
    assert ray.nodes()[0]["NodeManagerAddress"] == "127.0.0.1"
    yield
    ray.shutdown()


def test_a_bad_record_gets_its_own_row(nlp, root, tmp_path, monkeypatch):
    example = (root / "docs/speed.md").read_text("utf-8").split("```python")[1].split("```")[0]
    monkeypatch.chdir(tmp_path)
    source = tmp_path / "texts.jsonl"
    source.write_text(json.dumps({"id": 1, "text": TEXT, "tag": "x"}) + '\n{oops\n{"id": "c"}\n')
    exec(example, {})
    rows = {row["id"]: row for row in pyarrow.parquet.read_table("results").to_pylist()}
    assert rows["1"]["zeros"] == to_json(nlp(TEXT))["zeros"]
    assert (rows["1"]["error"], rows["1"]["extra"]) == (None, '{"tag": "x"}')
    assert "not JSON" in rows[None]["error"]
    assert '"text"' in rows["c"]["error"]


def test_a_killed_worker_loses_and_doubles_nothing(nlp, tmp_path, monkeypatch):
    class KilledOnce(ZeroStage):
        def __call__(self, batch):
            if 600 in batch["id"].to_pylist() and not any(Path(tmp_path).glob("killed*")):
                (tmp_path / f"killed-{uuid4()}").touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return super().__call__(batch)

    monkeypatch.setattr("spacy_zero.ray.ZeroStage", KilledOnce)
    source = tmp_path / "in.parquet"
    pyarrow.parquet.write_table(pyarrow.table({"id": range(700), "text": [TEXT] * 700}), source)
    resolve_files(
        source, tmp_path / "out", workers=1, input_format="parquet", output_format="jsonl"
    )
    lines = [line for f in (tmp_path / "out").iterdir() for line in f.read_bytes().splitlines()]
    rows = list(map(json.loads, lines))
    assert len(list(tmp_path.glob("killed*"))) == 1
    assert sorted(row["id"] for row in rows) == list(range(700))
    assert all(row["zeros"] == to_json(nlp(TEXT))["zeros"] for row in rows[::100])
