import gc

import pytest
from spacy.language import Language

from spacy_zero import InputError

TEXT = "太郎は昨日買った本を読んだ。花子に貸した。"
STAGES = ["bunsetsu_grouper", "rcc_classifier", "zero_detector", "candidate_registry"]


@Language.component("objects_of_lending")
def objects_of_lending(doc):
    doc._.zero_slots = [(token, "wo") for token in doc if token.lemma_ == "貸す"]
    return doc


@pytest.mark.parametrize("method", ["neural", "ranker_svm"])
def test_a_users_detector_has_exactly_its_slots_resolved(ginza, told, method):
    ginza.add_pipe("objects_of_lending")
    ginza.add_pipe("zero_resolver", config={"method": method})
    assert told(ginza(TEXT)._.zeros) == [("貸し", "wo", "本")]
    assert ginza("太郎は来た。座った。")._.zeros == []


@pytest.mark.parametrize("method", ["neural", "ranker", "svm", "ranker_svm"])
def test_every_supplied_slot_gets_an_answer(nlp, by_method, method):
    doc = nlp.make_doc("太郎は走った。疲れた。会議。")
    slots = [(doc[-5:-3], "ga"), (doc[-5:-3], "ni"), (doc[-2:-1], "wo")]
    doc._.zero_slots = slots
    assert [(z.predicate, z.case) for z in by_method(doc, method=method)._.zeros] == slots


def test_a_bad_slot_is_refused(nlp):
    doc = nlp.make_doc(TEXT)
    with pytest.raises(InputError, match="not a slot"):
        doc._.zero_slots = [(doc[0], "de")]


def test_the_five_stages_agree_with_the_resolver_alone(ginza, nlp, told):
    for name in [*STAGES, "zero_resolver"]:
        ginza.add_pipe(name)
    staged, alone = ginza(TEXT), nlp(TEXT)
    assert told(staged._.arguments) == told(alone._.arguments)
    assert [(s.predicate.text, s.case) for s in staged._.zero_slots] == [
        zero[:2] for zero in told(alone._.zeros)
    ]


@pytest.mark.parametrize(
    ("stage", "extension"),
    [*zip(STAGES, ["bunsetsu", "relative_clauses", "zero_slots", "candidates"], strict=True)],
)
def test_each_stage_runs_alone(by_method, stage, extension):
    doc = by_method(TEXT, stage)
    assert getattr(doc._, extension)
    assert doc._.zeros == []


def test_add_pipe_changes_nothing_else(ginza):
    def seen(doc):
        return [(t.text, t.head.i, t.dep_, t.pos_, t.ent_type_) for t in doc]

    text = "太郎は京都で本を\n買った｡読んだ\n"
    before = seen(ginza(text))
    ginza.add_pipe("zero_resolver")
    assert seen(ginza(text)) == before
    assert gc.isenabled()
