import numpy as np
import pytest

from spacy_zero.syntax.attachment import group
from spacy_zero.syntax.convolution import token_vectors
from spacy_zero.syntax.tokenizer import WordTokenizer


def predicate_texts(parse, text):
    parsed = parse(text)
    return [text[slice(*parsed.characters(p.start, p.end))] for p in parsed.predicates]


def test_bunsetsu_of_the_papers_first_example(by_method):
    bunsetsu = by_method("トムがボブに本を送った。", "bunsetsu_grouper")._.bunsetsu
    assert [(b.content.text, b.particle, b.head and b.head.text) for b in bunsetsu] == [
        ("トム", "が", "送った。"),
        ("ボブ", "に", "送った。"),
        ("本", "を", "送った。"),
        ("送っ", None, None),
    ]
    assert bunsetsu[-1].function.text == "た。"


@pytest.mark.parametrize(
    ("text", "segments"),
    [
        ("彼女は本を買って、彼に売った。", ["彼女は本を買って、", "彼に売った。"]),
        ("彼が書いて売った本を彼女は買った。", ["彼が書いて売った本を彼女は買った。"]),
    ],
)
def test_sentences_split_at_conjunctives_outside_relative_clauses(nlp, text, segments):
    assert list(dict.fromkeys(b.segment.text for b in nlp(text)._.bunsetsu)) == segments


def test_parallel_verbs_share_their_relative_clause(nlp):
    clauses = [b.clause for b in nlp("彼が買って彼女が借りた本は面白い。")._.bunsetsu]
    assert [c and c.text for c in clauses] == ["彼が買って彼女が借りた"] * 4 + [None] * 2


def test_a_noun_that_the_parser_took_for_the_predicate_depends_on_it(parse):
    words = parse("僕は車の免許ない。").words
    noun = [word.text for word in words].index("免許")
    for word in words:
        word.head = word.head if word.dep == "case" else noun
    assert [(words[p.core].text, p.parent, p.sentence) for p in group(words)] == [
        ("僕", 3, 0),
        ("車", 2, 0),
        ("免許", 3, 0),
        ("ない", -1, 0),
    ]


@pytest.mark.parametrize(
    "text", ["会議では、配った。", "姉は資料を配った。", "姉の資料だ。", "資料もう配った。"]
)
def test_no_sentence_ends_at_a_comma_a_case_marker_or_a_bare_noun(parse, text):
    words = parse(text).words
    words[0].head = 0
    phrases = group(words)
    assert {phrase.sentence for phrase in phrases} == {0}
    assert phrases[0].parent == len(phrases) - 1


def test_a_predicate_that_the_parser_hung_on_its_topic_is_its_own_bunsetsu(parse):
    words = parse("日程は変更した。").words
    for word in words:
        word.head, word.dep = 0, "dep" if word.text == "変更" else word.dep
    topic, predicate = group(words)
    assert (topic.parent, words[predicate.core].text, predicate.parent) == (1, "変更", -1)


def test_a_verb_that_is_mentioned_keeps_its_ending(parse):
    text = "京都大学の学生が増えていますね。"
    parsed = parse(text)
    found = [text[slice(*parsed.place(mention))] for mention in parsed.mentions]
    assert found == ["京都大学", "学生", "増えています"]


def test_a_sign_after_a_full_stop_joins_no_sentences(parse):
    words = parse("歩きやすいです。#日記").words
    words[-1].head = 0
    assert [phrase.sentence for phrase in group(words)] == [0, 1]


def test_a_noun_before_de_and_a_comma_may_be_a_predicate(parse):
    assert parse("島国で、山が多い。").predicates[0].lemma == "島国"


def test_a_no_b_counts_as_a_relative_clause(nlp):
    assert nlp("太郎の本を読んだ。")._.bunsetsu[0].clause.text == "太郎の"


def test_sentences_in_a_quotation_do_not_cut_the_outer_one(nlp):
    subject = nlp("社長は「採用したい。始める」と述べた。")._.bunsetsu[0]
    assert subject.head.text == "述べた。"


@pytest.mark.parametrize(
    ("text", "written", "voice"),
    [
        ("計画が検討された。", "検討された", "passive"),
        ("彼は学生だ。", "学生だ", "active"),
        ("子供に本を読ませた。", "読ませた", "causative"),
        ("彼は泳げる。", "泳げる", "potential"),
        ("水が飲みたい。", "飲みたい", "desiderative"),
        ("環境について考えている。", "考えている", "active"),
        ("窓を開けようとした。", "開けようとした", "active"),
        ("皆に愛され続けた。", "愛され続けた", "passive"),
        ("本をお読みになった。", "お読みになった", "active"),
        ("道が狭すぎた。", "狭すぎた", "active"),
        ("部屋が静かすぎる。", "静かすぎる", "active"),
        ("説明が複雑過ぎます。", "複雑過ぎます", "active"),
        ("みんな楽しそうです。", "楽しそうです", "active"),
        ("店員は謝りもしない。", "謝りもしない", "active"),
        ("彼は振り向きさえしなかった。", "振り向きさえしなかった", "active"),
        ("部屋は広くはありません。", "広くはありません", "active"),
        ("もう行きたくもない。", "行きたくもない", "desiderative"),
        ("なかなか会えなさそう。", "会えなさそう", "potential"),
        ("本を読んだり。", "読んだり", "active"),
        ("傘を持っていけば。", "持っていけば", "active"),
        ("雨が降りそうだ。", "降りそうだ", "active"),
        ("金庫にしまっておいてください。", "しまっておいてください", "active"),
        ("大変お待たせしました。", "お待たせしました", "causative"),
        ("ご意見をお聞かせください。", "お聞かせください", "causative"),
        ("課題と位置づけられている。", "位置づけられている", "passive"),
        ("委員会が結論付けた。", "結論付けた", "active"),
        ("この部屋気に入った。", "気に入った", "active"),
        ("先生に気に入られた。", "気に入られた", "passive"),
        ("先生にお世話になりました。", "お世話になりました", "active"),
        ("旅行を楽しみにしている。", "楽しみにしている", "active"),
        ("いえ、とんでもございません。", "とんでもございません", "active"),
        ("それは仕方がありません。", "仕方がありません", "active"),
        ("ご対応有難うございました。", "有難うございました", "active"),
        ("夜も眠れやしない。", "眠れやしない", "potential"),
        ("色をお選びいただけます。", "お選びいただけます", "getting"),
        ("駐車場をご利用になれます。", "ご利用になれます", "potential"),
        ("先生がお読みになった。", "お読みになった", "active"),
    ],
)
def test_predicates_have_their_auxiliaries_and_voice(parse, text, written, voice):
    parsed = parse(text)
    found = [(text[slice(*parsed.characters(p.start, p.end))], p.voice) for p in parsed.predicates]
    assert found == [(written, voice)]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("制度について見ていきます。", ["見ていきます"]),
        ("規則に対していただいた意見だ。", ["いただいた", "意見だ"]),
        ("本を読んでみます。", ["読んでみます"]),
        ("席についてください。", ["ついてください"]),
    ],
)
def test_an_auxiliary_follows_a_verbs_te_but_not_a_particles(parse, text, written):
    assert predicate_texts(parse, text) == written


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("説明の仕方がない。", "ない"),
        ("二名のご利用になります。", "なります"),
        ("彼とお友達になった。", "なった"),
        ("明日はお天気になる。", "なる"),
        ("ほかに仕方がある。", "ある"),
        ("気", "気"),
    ],
)
def test_a_noun_in_its_own_right_stays_out_of_the_predicate(parse, text, written):
    assert predicate_texts(parse, text) == [written]


def test_a_deep_tree_needs_no_recursion(nlp):
    assert len(nlp("友達の" * 1500 + "本だ。")._.bunsetsu) == 1501


def test_our_tokens_are_ginzas(stock):
    text = "京都大学の森川社長は、iPhone 15を3台買われたそうです。"
    ours, theirs = (
        [(t.text, t.tag_, t.lemma_, t.norm_, t.morph.get("Inflection")) for t in doc]
        for doc in (WordTokenizer(stock.vocab)(text), stock.make_doc(text))
    )
    assert ours == theirs


@pytest.mark.parametrize("repeats", [[1], [1, 30, 2]])
def test_our_token_vectors_are_thincs(stock, repeats):
    tok2vec = stock.get_pipe("tok2vec")
    docs = [stock.make_doc("猫が屋根で寝ている。" * n) for n in repeats]
    for ours, theirs in zip(token_vectors(tok2vec, docs), tok2vec.predict(docs), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)
