import gzip

import pytest
import spacy

from spacy_zero import InputError, PipelineError, WeightsError, store, to_json
from spacy_zero.settings import MAX_CHARACTERS


@pytest.mark.parametrize(("language", "message"), [("ja", "no parser"), ("en", "not Japanese")])
def test_a_pipeline_that_cannot_work(language, message):
    with pytest.raises(PipelineError, match=f"{message}.*ja_ginza"):
        spacy.blank(language).add_pipe("zero_resolver")


def test_a_disabled_parser(ginza):
    resolver = ginza.add_pipe("zero_resolver")
    with pytest.raises(PipelineError, match="Enable GiNZA's parser"):
        resolver(ginza.make_doc("走った。"))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"method": "bert"}, "Choose one of neural"),
        ({"order": "vra"}, "each letter"),
        ({"cases": ["de"]}, "drawn from"),
        ({"threshold": 2}, "between 0 and 1"),
        ({"treshold": 0.5}, "treshold"),
        ({"weights": "nowhere"}, "does not exist"),
    ],
)
def test_a_bad_setting(ginza, config, message):
    with pytest.raises(ValueError, match=message):
        ginza.add_pipe("zero_resolver", config=config)


@pytest.mark.parametrize(
    ("method", "name"),
    [("neural", store.NEURAL), ("svm", store.LINEAR), ("transformer", store.TRANSFORMER)],
)
@pytest.mark.parametrize(
    ("content", "message"), [(None, "has no"), ("", "damaged"), ("not weights", "damaged")]
)
def test_bad_weights(ginza, tmp_path, method, name, content, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(WeightsError, match=message):
        ginza.add_pipe("zero_resolver", config={"method": method, "weights": str(tmp_path)})


def test_weights_of_a_later_format(ginza, tmp_path):
    (tmp_path / store.LINEAR).write_bytes(gzip.compress(b'{"format": 99}'))
    with pytest.raises(WeightsError, match="Upgrade"):
        ginza.add_pipe("zero_resolver", config={"method": "svm", "weights": str(tmp_path)})


def test_a_lone_surrogate(nlp):
    with pytest.raises(InputError, match=r"U\+D83D\) at character 2"):
        nlp("来た\ud83d")


def test_a_text_past_the_limit(nlp):
    with pytest.raises(InputError, match="limit"):
        nlp("あ" * (MAX_CHARACTERS + 1))


def test_output_of_a_doc_that_was_not_analysed(stock):
    with pytest.raises(PipelineError, match="zero_resolver"):
        to_json(stock("走った。"))
