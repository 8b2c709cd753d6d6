import pytest

from spacy_zero import conversation, restore

STORY = "太郎は本を買った。花子に貸した。"
LENDING = [("貸した", "ga", "太郎"), ("貸した", "wo", "本", 0.9)]


@pytest.mark.parametrize(
    ("before", "zero", "expected"),
    [
        ("母が来た。", ("帰った", "ga", "母"), "しかし、［母が］すぐ帰った。"),
        ("母が来た。", ("帰る", "ga", "母"), "「［母が］もう帰る」と父が言った。"),
        ("母が来た。", ("帰った", "ga", "母"), "雨が降ったので、［母が］帰った。"),
        ("母が来た。", ("渡した", "ni", "母"), "父は［母に］赤い花を渡した。"),
        ("母が来た。", ("作った", "ga", "母"), "父は［母が］作った料理を食べた。"),
        ("母が来た。", ("医者だ", "ga", "母"), "［母は］医者だ。"),
        ("本が出た。", ("入れた", "wo", "本"), "父が［本を］手に入れた。"),
        ("母が来た。\n\n", ("帰った", "ga", "母"), "- ［母が］**すぐ**帰った"),
        ("", ("行きます", "ga", "author"), "［私は］駅へ行きます。"),
        ("", ("思う", "ga", "author"), "この本は安いと［私は］思う。"),
        ("", ("送った", "ga", "author"), "［私が］送った資料が届いた。"),
        ("本が出た。", ("読んだ", "wo", "本"), "父が図書館で［本を］読んだ。"),
        ("", ("飲んでいない", "ga", "author"), "私も長く飲んでいない。"),
        ("", ("お願いします", "ni", "reader"), "よろしくお願いします。"),
        ("", ("作ります", "ga", "author"), "夕飯は［私が］作ります。"),
        ("", ("削除", "ga", "reader"), "古い項目を削除。"),
        ("青葉電機が伸びた。", ("決めた", "ga", "青葉電機"), "同社は人を増やし、増産を決めた。"),
        ("", ("見える", "ga", "someone"), "よく見える。"),
        ("", ("帰った", "ga", "母"), "母は本を買って、家に帰った。"),
        ("", ("ありがとうございます", "ga", "author"), "ありがとうございます。"),
        ("", ("お世話になっております", "ga", "author"), "いつもお世話になっております。"),
        ("", ("なっております", "ga", "author"), "皆様のお世話になっております。"),
    ],
)
def test_where_and_whether_an_argument_is_written(annotate, before, zero, expected):
    start, end = expected.find("［"), expected.find("］")
    text = before + expected[: max(start, 0)] + expected[end + 1 :]
    assert restore(annotate(text, zero), marks=("［", "］")).text == before + expected


def test_two_clauses_insertions_do_not_pile_up(annotate):
    zeros = [("作った", "ga", "母"), ("食べた", "ga", "父")]
    doc = annotate("母と父が来た。作った料理を食べた。", *zeros)
    assert restore(doc).sentences[1] == "母が作った料理を父が食べた。"


def test_cases_and_threshold(annotate):
    doc = annotate(STORY, *LENDING)
    assert restore(doc).sentences == ["太郎は本を買った。", "太郎が花子に本を貸した。"]
    assert restore(doc, cases=["wo"]).sentences[1] == "花子に本を貸した。"
    assert restore(doc, threshold=0.95).sentences[1] == "太郎が花子に貸した。"


def test_the_words_for_the_author(annotate):
    doc = annotate("資料を送ります。", ("送ります", "ga", "author"))
    assert restore(doc, author="弊社").text == "弊社は資料を送ります。"
    assert restore(doc, author=None).text == doc.text


def test_participants_by_name(nlp):
    doc = conversation(nlp, [{"speaker": "ケン", "text": "明日、資料を持って行きます。"}])
    assert restore(doc, names=True, threshold=0.3).text.startswith("明日、ケンは")
