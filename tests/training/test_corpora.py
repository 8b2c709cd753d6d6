import json
import shutil

import pytest
from spacy.training import Example
from spacy.util import registry

from spacy_zero import CorpusError
from spacy_zero.training.augment import joined
from spacy_zero.training.corpora import find_corpora, read_split
from spacy_zero.training.scoring import Prediction, Tally


@pytest.fixture
def golds(corpus):
    return {gold.id: gold for gold in read_split(corpus, "test")}


def test_gold_groups(golds):
    slots = [{case: s.group for case, s in unit.slots.items()} for unit in golds["lending"].units]
    assert slots[2] == {"ga": "case", "wo": "overt"}
    assert slots[4] == {"ga": "inter", "wo": "inter", "ni": "overt"}
    assert golds["hat"].units[0].gaps == ("wo",)


def test_scoring(golds, annotate):
    gold = joined([golds["hat"], golds["lending"]], "\n\n")
    said = [("貸した", "ga", "太郎"), ("貸した", "wo", "帽子", 0.5), ("選んだ", "ga", "author")]
    tally = Tally()
    tally.add(gold, Prediction.from_doc(annotate(gold.text, *said)))
    report = tally.report()
    assert report["zero"] == {"f1": 57.1, "precision": 66.7, "recall": 50.0, "n": 4}
    assert report["listed_zeros"] == {"precision": 66.7, "calibration_error": 16.7, "n": 3}


def test_the_registered_scorer(annotate):
    text, zeros = "太郎は本を買った。貸した。", [("貸した", "ga", "太郎"), ("貸した", "wo", "本")]
    example = Example(annotate(text, zeros[0]), annotate(text, *zeros))
    assert registry.scorers.get("spacy_zero.Scorer.v1")()([example])["zero_f"] == pytest.approx(
        0.667
    )


def test_knp_as_windows_saves_it(corpus, golds, tmp_path):
    knp = (corpus / "hat.knp").read_text("utf-8")
    (tmp_path / "hat.knp").write_text(knp + "\n", "utf-8-sig", newline="\r\n")
    assert list(read_split(tmp_path, "test")) == [golds["hat"]]


@pytest.mark.parametrize("content", ["", "ただの文です。", "# S-ID:a-1\n* -1D\n+ -1D\n"])
def test_a_malformed_knp_file(tmp_path, content):
    (tmp_path / "bad.knp").write_text(content, "utf-8")
    with pytest.raises(CorpusError, match="bad.knp is not a valid KNP file"):
        list(read_split(tmp_path, "test"))


def test_missing_corpora(tmp_path):
    with pytest.raises(CorpusError, match="spacy project assets"):
        find_corpora(tmp_path)


def test_the_project_evaluates_a_users_files(python, root, corpus, tmp_path):
    shutil.copy(root / "project.yml", tmp_path)
    settings = ["--vars.corpora", corpus, "--vars.methods", "neural,ranker_svm"]
    printed = python("-m", "spacy", "project", "run", "evaluate", tmp_path, *settings)
    metrics = json.loads((tmp_path / "metrics" / "evaluate.json").read_text())
    assert "## Zero F1" in printed
    assert metrics["neural"]["corpus"]["test"]["zero"]["n"] == 4
    assert metrics["ranker_svm"]["corpus"]["test"]["zero"]["f1"] > 0
