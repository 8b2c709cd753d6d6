import conllu
import pytest
from rhoknp import Document
from rich.cells import cell_len

from spacy_zero import to_conllu, to_json, to_knp
from spacy_zero.lexicon.knp import CASE_NAMES, EXOPHOR_NAMES
from spacy_zero.output.table import to_table

TEXTS = [
    "太郎は昨日買った本を読んだ。面白かったので、花子に貸した。資料を送ります。",
    '太郎は "New York" で a<b の 本を 買った。\n\n# 見出し\n* + EOS を読んだ。花子に貸した。',
]


@pytest.mark.parametrize("text", TEXTS)
def test_rhoknp_reads_back_the_arguments(nlp, text):
    doc = nlp(text)
    read = [
        (phrase.text, case, str(argument))
        for phrase in Document.from_knp(to_knp(doc)).base_phrases
        for case, name in CASE_NAMES.items()
        for argument in phrase.pas.get_arguments(name, relax=False)
    ]
    assert len(read) == len(doc._.arguments) > 4
    for (phrase, case, answer), argument in zip(read, doc._.arguments, strict=True):
        assert argument.predicate.text in phrase
        assert case == argument.case
        assert (EXOPHOR_NAMES.get(argument.exophor) or argument.antecedent[-1].text) in answer


@pytest.mark.parametrize("text", TEXTS)
def test_conllu_reads_back_the_zeros(nlp, text):
    doc = nlp(text)
    sentences = conllu.parse(to_conllu(doc))
    words = [t["form"] for sentence in sentences for t in sentence if isinstance(t["id"], int)]
    assert "".join(words) == "".join(text.split())
    assert all(sum(t["head"] == 0 for t in sentence) == 1 for sentence in sentences)
    empty = [t["misc"] for sentence in sentences for t in sentence if isinstance(t["id"], tuple)]
    assert [(m["PredicateRange"], m["ZeroCase"], m.get("AntecedentRange")) for m in empty] == [
        (
            f"{z.predicate.start_char}:{z.predicate.end_char}",
            z.case,
            z.antecedent and f"{z.antecedent.start_char}:{z.antecedent.end_char}",
        )
        for z in doc._.zeros
    ]


def test_json(annotate):
    (zero,) = to_json(annotate("太郎は本を買った。花子に貸した。", ("貸した", "wo", "本")))["zeros"]
    assert zero == {
        "predicate": {"start": 12, "end": 15, "text": "貸した"},
        "case": "wo",
        "kind": "zero",
        "antecedent": {"start": 3, "end": 4, "text": "本"},
        "exophor": None,
        "score": 1.0,
        "participant": None,
        "alternatives": [],
    }


def test_the_table_aligns_and_holds_no_control_characters(nlp):
    table = to_table(nlp(TEXTS[0]), "\x1b[2Jtitle")
    assert "\x1b" not in table
    rows = table.strip().splitlines()[1:]
    assert len({cell_len(row.rpartition(" ")[0]) for row in rows}) == 1
