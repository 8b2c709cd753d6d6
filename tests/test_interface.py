"""The documented promises, through both Python routes."""

import dataclasses

import pytest

STORY = "太郎は本を買った。面白かったので、花子に貸した。"


@pytest.fixture(params=["load", "add_pipe"])
def route(request, nlp, ginza):
    if request.param == "load":
        return nlp
    ginza.add_pipe("zero_resolver")
    return ginza


def test_the_story(route, told):
    doc = route(STORY)
    assert {("面白かった", "ga", "本"), ("貸した", "ga", "太郎"), ("貸した", "wo", "本")} <= set(
        told(doc._.zeros)
    )
    assert doc._.restored_text == "太郎は本を買った。本が面白かったので、太郎が花子に本を貸した。"


def test_arguments_have_three_kinds(route, told):
    arguments = route("太郎は本を買った。花子に貸した。")._.arguments
    kinds = dict(zip(told(arguments), (a.kind for a in arguments), strict=True))
    assert kinds["買った", "ga", "太郎"] == "hidden"
    assert kinds["買った", "wo", "本"] == "overt"
    assert kinds["貸した", "ga", "太郎"] == "zero"


@pytest.mark.parametrize(
    ("text", "argument"),
    [
        ("保証書なくしたから交換してもらえなかった。", ("なくした", "wo", "保証書")),
        ("家にいたのにチャイム鳴らさないのはおかしい。", ("鳴らさない", "wo", "チャイム")),
        ("駅のトイレもっときれいにしてほしいっす。", ("きれいにしてほしいっす", "wo", "トイレ")),
    ],
)
def test_a_bare_noun_before_its_verb_is_no_zero(route, told, text, argument):
    arguments = route(text)._.arguments
    assert arguments[told(arguments).index(argument)].kind == "hidden"


@pytest.mark.parametrize("method", ["neural", "ranker_svm"])
def test_a_topic_may_be_the_object(by_method, told, method):
    doc = by_method("資料は送りました。", method=method)
    assert ("送りました", "wo", "資料") in told(doc._.arguments)
    assert ("送りました", "ga", "author") in told(doc._.zeros)


def test_the_outer_subject(nlp, told):
    assert told(nlp("象は鼻が長い。")._.arguments) == [("長い", "ga", "鼻"), ("長い", "ga2", "象")]


def test_an_antecedent_is_the_whole_name(nlp, told):
    assert ("述べた", "ga", "森川社長") in told(
        nlp("森川社長は会見を開いた。抱負を述べた。")._.zeros
    )


def test_the_same_company_is_reported_by_name(nlp, told):
    doc = nlp("青葉電機は工場を建てた。同社は増産を決めた。来年から輸出を始める。")
    assert ("始める", "ga", "青葉電機") in told(doc._.zeros)


def test_spans_and_tokens_give_their_own_zeros(route):
    doc = route(STORY)
    first, second = doc.sents
    assert first._.zeros == []
    assert second._.zeros == doc._.zeros
    assert [zero for token in doc for zero in token._.zeros] == doc._.zeros


def test_a_zero_is_immutable_and_readable(nlp):
    zero = nlp(STORY)._.zeros[0]
    assert f"{zero.case} {[zero.kind]}" == "ga ['zero']"
    assert "predicate=面白かった, case='ga', antecedent=本" in repr(zero)
    assert all(0 < other.score <= zero.score <= 1 for other in zero.alternatives)
    with pytest.raises(dataclasses.FrozenInstanceError):
        zero.score = 1


def test_resolved_zeros_become_candidates(nlp):
    found = {
        (c.antecedent.text, c.particle, c.position.text, c.from_zero)
        for c in nlp(STORY)._.candidates
        if c.antecedent
    }
    assert {("太郎", "は", "太郎は", False), ("太郎", "が", "貸した", True)} <= found


@pytest.mark.parametrize("text", ["", " \n", "。", "This is English.", "12345", "😀"])
def test_text_without_japanese_has_no_zeros(route, text):
    doc = route(text)
    assert (doc._.zeros, doc._.restored_text) == ([], text)


def test_cases_and_threshold_filter_what_is_reported(ginza):
    ginza.add_pipe("zero_resolver", config={"cases": ["wo"], "threshold": 0.3})
    assert {(a.case, a.score >= 0.3) for a in ginza(STORY)._.arguments} == {("wo", True)}


def test_the_default_imports_no_pytorch_and_other_pipelines_load_nothing(python):
    script = f"""
import sys
sys.modules["torch"] = None
import spacy
spacy.blank("en")
assert not {{"onnxruntime", "sklearn", "spacy_zero.pipeline.models"}} & set(sys.modules)
nlp = spacy.load("ja_ginza")
nlp.add_pipe("zero_resolver")
print(nlp("{STORY}")._.zeros[0].antecedent.start_char)
try:
    nlp.add_pipe("zero_resolver", "large", config={{"method": "transformer"}})
except ValueError as error:
    print(error)
"""
    start, error = python("-c", script).splitlines()
    assert start == "3"
    assert 'pip install ".[transformer]"' in error
