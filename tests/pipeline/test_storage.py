import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_zero import load, store, to_json

TEXTS = ["太郎は昨日買った本を読んだ。\n花子に貸した。", "", "母は店に行った。パンを買った。"]


def test_docbin(nlp):
    docs = list(nlp.pipe(TEXTS))
    packed = DocBin(docs=docs, store_user_data=True).to_bytes()
    loaded = list(DocBin().from_bytes(packed).get_docs(spacy.blank("ja").vocab))
    assert list(map(to_json, loaded)) == list(map(to_json, docs))
    assert repr(loaded[0]._.bunsetsu) == repr(docs[0]._.bunsetsu)
    assert loaded[0]._.restored_text == docs[0]._.restored_text


def test_docs_stored_in_format_1_open(nlp, root, told):
    (doc,) = DocBin().from_disk(root / "tests/fixtures/format_1.spacy").get_docs(nlp.vocab)
    assert told(doc._.zeros) == [("貸した", "ga", "太郎")]
    assert [(c.head.text, c.type) for c in doc._.relative_clauses] == [("本", "direct_object")]
    assert doc._.restored_text == "太郎は昨日買った本を読んだ。太郎が花子に貸した。"


def test_from_docs(nlp, told):
    docs = [nlp(text) for text in TEXTS if text]
    assert told(Doc.from_docs(docs)._.zeros) == [z for doc in docs for z in told(doc._.zeros)]


def test_a_part_of_a_doc_drops_antecedents_that_were_cut_off(nlp):
    *_, last = nlp(TEXTS[2]).sents
    assert last._.zeros
    assert [z for z in last.as_doc(copy_user_data=True)._.zeros if z.antecedent] == []


def test_merging_tokens(told):
    nlp = load()  # merging adds to the pipeline's vectors
    doc = nlp(TEXTS[2])
    before = told(doc._.zeros)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc._.zeros[0].predicate)
    assert told(doc._.zeros) == told(nlp(TEXTS[2])._.zeros) == before


def test_running_twice(ginza):
    resolver = ginza.add_pipe("zero_resolver")
    for doc in ginza.pipe(TEXTS):
        before = to_json(doc)
        assert to_json(resolver(doc)) == before


def test_no_state_passes_between_documents(nlp):
    alone = to_json(nlp("パンを買った。"))
    assert to_json(list(nlp.pipe(["母は店に行った。", "パンを買った。"]))[1]) == alone


def test_threads(nlp):
    texts = [text * n for n in range(1, 8) for text in TEXTS]
    with ThreadPoolExecutor(4) as pool:
        assert [to_json(d) for d in pool.map(nlp, texts)] == [to_json(nlp(t)) for t in texts]


def test_a_saved_pipeline_loads_with_other_settings(ginza, tmp_path):
    ginza.add_pipe("zero_resolver")
    ginza.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, config={"components.zero_resolver.cases": ["ga"]})
    expected = [zero for zero in to_json(ginza(TEXTS[0]))["zeros"] if zero["case"] == "ga"]
    assert to_json(loaded(TEXTS[0]))["zeros"] == expected


def test_a_saved_pipeline_takes_a_users_weights_with_it(tmp_path):
    own = tmp_path / "own"
    own.mkdir()
    shutil.copy(store.BUNDLED / store.NEURAL, own)
    nlp = load(weights=own)
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(own)
    assert to_json(spacy.load(tmp_path / "saved")(TEXTS[0])) == to_json(nlp(TEXTS[0]))


@pytest.mark.parametrize("start", ["fork", "forkserver", "spawn"])
def test_several_processes(python, tmp_path, start):
    script = tmp_path / "run.py"
    script.write_text(
        f"""
import multiprocessing, spacy, spacy_zero
if __name__ == "__main__":
    multiprocessing.set_start_method("{start}")
    stock = spacy.load("ja_ginza")
    stock.add_pipe("zero_resolver")
    for nlp in (stock, spacy_zero.load()):
        one, two = (
            [spacy_zero.to_json(d) for d in nlp.pipe({TEXTS}, n_process=n, batch_size=2)]
            for n in (1, 2)
        )
        print(one == two and bool(two[0]["zeros"]))
""",
        "utf-8",
    )
    assert python(script).split() == ["True", "True"]
