import pytest

from spacy_zero.types import Case
from spacy_zero.zeros.detector import Site
from spacy_zero.zeros.features import ZeroFeatures
from spacy_zero.zeros.ranking import Keys, combine, keys_of, rank
from spacy_zero.zeros.readings import Choice, Reading
from spacy_zero.zeros.registry import EXTENDED, PAPER, Registry, enumerate_candidates


@pytest.fixture
def described(parse, lexicon):
    """Each candidate's keys and features, for the subject of a text's last predicate."""

    def describe(text, scope=PAPER):
        parsed = parse(text)
        site = Site(parsed, parsed.predicates[-1], lexicon)
        offered = Registry(parsed, scope).offer(Reading(site.predicate, 1))
        features = ZeroFeatures(site, Case.GA, offered)
        return {
            getattr(e.filler, "text", e.filler): (
                keys := keys_of(site, Case.GA, e),
                features.paper(e, keys),
            )
            for e in offered
        }

    return describe


def test_the_paper_leaves_out_pronouns_and_adverbial_nouns(parse):
    parsed = parse("今年は彼が京都大学で論文を書いた。")
    found = [(e.filler.text, e.particle) for e in enumerate_candidates(parsed, extended=False)]
    assert found == [("京都大学", "で"), ("論文", "を")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("田中氏が工場を訪れた。同氏は驚いた。", "田中氏"),
        ("青葉電機が工場を建てた。同社は伸びた。", "青葉電機"),
        ("北浜病院が医師を募った。同病院は広い。", "北浜病院"),
    ],
)
def test_the_same_one_is_replaced_by_its_name(parse, text, name):
    last = enumerate_candidates(parse(text), extended=False)[-1]
    assert (last.filler.text, last.particle) == (name, "は")


def test_a_resolved_zero_keeps_a_distant_antecedent_in_reach(parse):
    parsed = parse("太郎が来た。座った。食べた。飲んだ。眠った。")
    registry = Registry(parsed, PAPER)
    taro, (*_, before, last) = registry.entries[0].filler, parsed.predicates
    assert registry.offer(Reading(last, 1)) == []
    registry.register(Reading(before, 1), Case.WO, taro)
    (entry,) = registry.offer(Reading(last, 1))
    assert (entry.filler, entry.particle, entry.phrase) == (taro, "を", before.phrase)


def test_no_candidate_fills_two_cases(parse):
    parsed = parse("太郎が花子を見た。褒めた。")
    registry = Registry(parsed, PAPER)
    reading = Reading(parsed.predicates[-1], 1, {Case.GA: Choice(registry.entries[0].filler, 1)})
    assert [entry.filler.text for entry in registry.offer(reading)] == ["花子"]


def test_the_extended_registry_adds_exophors_and_pronouns(described):
    assert set(described("彼が来た。座った。", EXTENDED)) == {"彼", "author", "reader", "someone"}


def test_the_ranking_keys(described):
    keys = {n: k for n, (k, _) in described("太郎は花子が書いた論文を読んだ。笑った。").items()}
    assert keys["太郎"] == Keys(Vi=0, Re=0, Ag=0, Di=1, Sa=0)
    assert (keys["花子"].Re, keys["花子"].Sa) == (1, 1)
    assert (keys["論文"].Ag, keys["論文"].Sa) == (1, 3)


def test_the_semantic_constraint_knows_who_can_eat(described):
    found = described("学生が制度を調べた。パンを食べた。")
    assert (found["学生"][0].Vi, found["制度"][0].Vi) == (0, 1)


def test_siblings_show_that_a_topic_is_no_subject(described):
    _, features = described("あの本はトムが買った。喜んだ。")["本"]
    assert {"CP=は", "Siblings=が", "ZP=ga", "Di=1"} <= set(features)


def test_features_inside_one_sentence(described):
    _, features = described("トムが帰ったので、眠った。")["トム"]
    assert {"Intra", "Parallel", "Conjunct=ので", "ConjunctClass=B", "CSem=agent"} <= set(features)


def test_the_order_decides_between_keys():
    keys = [Keys(Vi=1, Re=0, Ag=0, Di=0, Sa=0), Keys(Vi=0, Re=0, Ag=0, Di=2, Sa=0)]
    assert (rank(keys, "vrads"), rank(keys, "davrs")) == ([1, 0], [0, 1])


def test_the_combination_stops_at_the_first_positive():
    assert combine([0, 1, 2], [-1, 0.1, 5].__getitem__)[0] == 1
    assert combine([0, 1, 2], [-3, -2, -1].__getitem__)[0] == 2


@pytest.mark.parametrize("method", ["ranker", "svm", "ranker_svm"])
def test_a_topic_is_the_next_subject(by_method, told, method):
    zeros = by_method("太郎は本を買った。花子に貸した。", method=method)._.zeros
    assert told(zeros)[0] == ("貸した", "ga", "太郎")
    assert "太郎は  Vi=0 Re=0 Ag=0 Di=1 Sa=0" in zeros[0].explain()
    assert ("  g=" in zeros[0].explain()) == (method != "ranker")
