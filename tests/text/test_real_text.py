import textwrap
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_zero import InputError, conversation, render, restore, to_conllu, to_json, to_knp
from spacy_zero.text.clean import clean

CLEAN = "太郎が駅前でパンを買った。とてもおいしかったので、翌日も同じ店で買って、妹にあげた。"
VARIANTS = {
    "NFD": normalize("NFD", CLEAN),
    "half-width": CLEAN.translate(str.maketrans("。、", "｡､")).replace("パン", "ﾊﾟﾝ"),
    "comma and period": CLEAN.translate(str.maketrans("。、", "．，")),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("。", "。\r\n"),
    "wrapped": "\n".join(textwrap.wrap(CLEAN, 17)),
    "invisible": CLEAN.replace("買", "\u200b買\xad"),
    "ruby": CLEAN.replace("太郎", "｜太郎《たろう》"),
    "Markdown": "- "
    + CLEAN.replace("パン", "**パン**").replace("駅前", "[駅前](https://a.example)"),
}
PIECES = ["太郎は", "本を", "買った", "面白い", "。", "、", "「", "」と", "\n", "\r\n", " ",
          "ｶﾞ", "\u3099", "`", "**", "《ほん》", "😊", "A: ", "> ", "| ", "(", ")",
          "https://a.example/", "<b>"]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


@pytest.mark.parametrize("name", VARIANTS)
def test_however_it_is_typed_the_zeros_are_the_same(nlp, ginza, name):
    def zeros(doc):
        return [(z.case, z.exophor or clean(z.antecedent.text).text) for z in doc._.zeros]

    ginza.add_pipe("zero_resolver")
    assert clean(VARIANTS[name]).text == CLEAN
    for route in (nlp, ginza):
        doc = route(VARIANTS[name])
        assert doc.text == VARIANTS[name]
        assert zeros(doc) == zeros(nlp(CLEAN)) != []


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("また買います\n", "また買います"),
        ("食べた\nうまかった", "食べた。うまかった"),
        ("買いました😊音がいい", "買いました。音がいい"),
        ("# 設定\n開く\n\n- 押す\n- 消す", "設定。開く。押す。消す"),
        ("実行する。\n```\n本を買う\n```\n終わる。", "実行する。終わる。"),
        ("\x1b[32m開く\x1b[0m&nbsp;", "開く"),
        ("忘れてます笑 また送るね笑笑", "忘れてます。また送るね"),
        ("母は笑った。その笑顔に苦笑。", "母は笑った。その笑顔に苦笑。"),
        ("行きたいですー！お願いしまーす。", "行きたいです！お願いします。"),
        ("わかる〜笑", "わかる"),
        ("うーん、まーすごい。朝〜夜。あっ！", "うーん、まーすごい。朝〜夜。あっ！"),
        ("届いた(^^)使った（汗）謝るm(_ _)m", "届いた。使った。謝る"),
        ("関数f(_^)と、気温(°C)と、式(a>b)", "関数f(_^)と、気温(°C)と、式(a>b)"),
        ("届いた…すぐ使った・・・壊れたよっ！", "届いた。すぐ使った。壊れたよ！"),
        ("困った…と思ったが…黙った", "困った…と思ったが…黙った"),
        ("届きました　明日使います が、", "届きました。明日使います が、"),
        ("来ません でした ね 行きます か", "来ません でした ね 行きます か"),
        ("@ken 届いた‼ #朝市 で買った", "@ken。届いた！ #朝市 で買った"),
        ("新しい iPhone で撮り、`a` が開く Mac mini", "新しい iPhoneで撮り、Xが開く Mac mini"),
        ("`a.py`を開く", "Xを開く"),
        ("３．５倍で、１，０００円", "３．５倍で、１，０００円"),
    ],
)
def test_the_clean_copy(typed, read):
    assert clean(typed).text == read


def test_code_and_addresses_are_never_answers(nlp):
    doc = nlp("https://a.example/x を開く。`設定する`を押す。閉じる。")
    assert {a.predicate.text for a in doc._.arguments} <= {"開く", "押す", "閉じる"}
    assert [a for a in doc._.arguments if a.antecedent] == []


def test_a_book_is_one_document(nlp):
    doc = nlp("母は店に行った。パンを買った。\n\n" * 1200)
    assert len(doc.text.encode()) > 49_149
    subjects = [z.antecedent for z in doc._.zeros if z.case == "ga" and z.antecedent]
    assert sum(noun.text == "母" for noun in subjects) > 1100


def test_characters_that_sudachi_expands(nlp):
    assert nlp("㍿" * 5462).text == "㍿" * 5462


def test_a_topic_is_carried_along_a_chain(nlp):
    deeds = "東京の大学を卒業した。卒業後は銀行に勤めた。小説を書いた。賞を受けた。"
    *_, last = (z for z in nlp("山田太郎は京都に生まれた。" + deeds * 12)._.zeros if z.case == "ga")
    assert last.antecedent.text == "山田太郎"


def test_turns_name_the_author_and_the_reader(nlp, ginza):
    turns = [
        {"speaker": "ユキ", "text": "窓を開けてください。"},
        {"speaker": "ケン", "text": "はい、すぐ開けます。"},
    ]
    ginza.add_pipe("zero_resolver")
    labelled = "\n".join(f"{turn['speaker']}: {turn['text']}" for turn in turns)
    for doc in (conversation(nlp, turns), conversation(ginza, turns), nlp(labelled)):
        subjects = [(z.exophor, z.participant) for z in doc._.zeros if z.case == "ga"]
        assert subjects == [("reader", "ケン"), ("author", "ケン")]


def test_the_author_of_a_quotation_is_the_one_quoted(nlp):
    (zero, *_) = nlp("社長は「来年は人を増やしたいと思います」と述べた。")._.zeros
    assert (zero.participant or zero.antecedent.text) == "社長"


def test_a_malformed_turn(nlp):
    with pytest.raises(InputError, match="Turn 1"):
        conversation(nlp, [{"text": "来た。"}])


@given(texts)
def test_any_text(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    for argument in doc._.arguments:
        assert argument.predicate.text.strip()
        assert argument.exophor or argument.antecedent.text.strip()
        assert 0 <= argument.score <= 1
    assert all(c.clause.start <= c.predicate.start < c.head.end for c in doc._.relative_clauses)
    assert to_json(list(nlp.pipe([CLEAN, text]))[1]) == to_json(doc)
    assert all(isinstance(write(doc), str) for write in (render, to_knp, to_conllu))


@given(texts)
def test_any_text_after_stock_ginza(stock, nlp, text):
    doc = nlp.get_pipe("zero_resolver")(stock(text))
    assert all(a.predicate.text.strip() for a in doc._.arguments)
    assert all(isinstance(write(doc), str) for write in (render, to_knp, to_conllu))


@given(texts)
def test_deleting_the_insertions_gives_back_the_text(nlp, text):
    restored = restore(nlp(text), threshold=0)
    kept = [restored.to_restored(offset) for offset in range(len(text))]
    assert "".join(restored.text[offset] for offset in kept) == text
    assert len(restored.text) - len(text) == sum(len(i.text) for i in restored.insertions)
    assert list(map(restored.to_source, kept)) == list(range(len(text)))
    assert "".join(restored.sentences) == restored.text
