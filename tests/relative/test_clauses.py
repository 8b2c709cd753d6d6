from pathlib import Path

import pytest

from spacy_zero import Case, ClauseType, Gap
from spacy_zero.relative.ambiguity import verb_scores
from spacy_zero.relative.classifier import refine
from spacy_zero.relative.integration import coordinate
from spacy_zero.relative.rules import category_of
from spacy_zero.zeros.readings import Reading

PAGE = (Path(__file__).parents[2] / "docs" / "clauses.md").read_text("utf-8")
ROWS = [[cell.strip(" `†") for cell in line.split("|")[1:-1]] for line in PAGE.splitlines()]
DOCUMENTED = [row for row in ROWS if len(row) == 5][2:]
THE_PAPERS = [
    ("昨日買った帽子", "direct_object"),
    ("帽子を買った理由", "general_restrictive"),
    ("人を見る目", "idiom"),
    ("ページが落ちている本", "bound"),
    ("日曜日を除く毎日", "exclusive"),
]
UNLISTED = [
    ("井戸を掘った職人", "subject"),
    ("叔母が刻んだ玉葱", "direct_object"),
    ("彼が辞職したという噂", "general_restrictive"),
    ("弟が転んだ三日後", "relative_temporal"),
    ("取っ手が壊れた鞄", "bound"),
]


def test_every_type_is_documented():
    assert sorted(row[1] for row in DOCUMENTED) == sorted(ClauseType)


@pytest.mark.parametrize("row", DOCUMENTED, ids=lambda row: row[1])
def test_the_right_gap_gives_the_documented_type(parse, lexicon, row):
    category, type_, _, example, gap = row
    parsed = parse(example + "について話す。")
    predicate = parsed.predicates[-2]
    head = parsed.modified_nouns(predicate)[0]
    reading = Reading(predicate, 1, {}, head, None if gap == "None" else Gap(gap))
    (clause,) = refine(parsed, [reading], lexicon)
    assert (category_of(clause.type), clause.type) == (category, type_)


@pytest.mark.parametrize("method", ["neural", "rules"])
@pytest.mark.parametrize(("text", "type_"), [*THE_PAPERS, *UNLISTED])
def test_types_from_raw_text(by_method, method, text, type_):
    clauses = by_method(text, "rcc_classifier", method=method)._.relative_clauses
    assert [clause.type for clause in clauses] == [type_]


@pytest.mark.parametrize(
    ("text", "extents"),
    [
        (
            "母が焼いたパンを食べた犬が寝た。",
            [("母が焼いた", "パン"), ("母が焼いたパンを食べた", "犬")],
        ),
        ("彼が書いて売った本を読んだ。", [("彼が書いて売った", "本")]),
        ("私は髪が長い人を見た。", [("髪が長い", "人")]),
        ("昨年発見された遺跡を訪ねた。", [("昨年発見された", "遺跡")]),
        ("水を温めたり冷やしたりする機械を買った。", [("水を温めたり冷やしたりする", "機械")]),
        ("絵を描いたり本を読んだりする人が多い。", [("絵を描いたり本を読んだりする", "人")]),
        ("この寺を建てたとされる僧に会った。", [("この寺を建てたとされる", "僧")]),
        ("名医とされる人に会った。", [("名医とされる", "人")]),
        ("彼が辞めたという噂を聞いた。", [("彼が辞めたという", "噂")]),
    ],
)
def test_extents(nlp, text, extents):
    assert [(c.clause.text, c.head.text) for c in nlp(text)._.relative_clauses] == extents


@pytest.mark.parametrize("method", ["neural", "rules", "tree"])
@pytest.mark.parametrize("after", [False, True])
def test_clauses_and_arguments_agree(by_method, method, after):
    text = "".join(f"{row[3]}について話す。" for row in DOCUMENTED)
    stages = [{"factory": "rcc_classifier", "method": method}, {}]
    first, second = reversed(stages) if after else stages
    doc = by_method(by_method(text, **first), **second)
    for clause in doc._.relative_clauses:
        own = (a for a in doc._.arguments if a.predicate.end == clause.predicate.end)
        cases = [a.case for a in own if a.antecedent is not None and a.antecedent == clause.head]
        assert cases == ([clause.gap] if clause.gap in list(Case) else [])


def test_inflection_transforms_the_frame(parse, lexicon):
    def frame(text):
        parsed = parse(text)
        return lexicon.frames.frame(lexicon.verb(parsed.words, parsed.predicates[0]))

    assert frame("読む。") == {"ga": "subject", "wo": "direct_object"}
    assert frame("読まれる。") == {"ga": "subject", "ni": "passive_agent"}
    assert frame("読ませる。")["ni"] == "causee"


def test_a_verb_in_kana_has_several_scored_readings(parse, lexicon):
    parsed = parse("友人にあう。")
    scores = verb_scores(parsed.words, parsed.predicates[0], lexicon)
    assert {"会う", "合う"} <= {verb.lemma for verb in scores}
    assert sum(scores.values()) == pytest.approx(1)


def test_the_coordination_methods():
    first, last = frozenset({"C:ga", "C:wo", "V:a"}), frozenset({"C:ga", "V:b"})
    expected = {
        "UC": [first, last],
        "UC*": [{"C:ga", "V:a"}, last],
        "CI-and": [{"C:ga"}],
        "CI-or": [first | last],
        "FC": [last],
    }
    assert {name: coordinate([first, last], name) for name in expected} == expected
