import pytest

from spacy_zero.types import GAPS, Case, Exophor
from spacy_zero.zeros.decoding import decode
from spacy_zero.zeros.readings import Given, Scores, Tuning
from spacy_zero.zeros.viewpoint import asks_the_listener, corrected


@pytest.fixture
def decoded(parse):
    """Decode the last predicate from (mention's number, probability) pairs for each case."""

    def run(text, **cases):
        parsed = parse(text)
        nouns = [mention for mention in parsed.mentions if mention.nominal]
        options = {Case(case): [(nouns[i], p) for i, p in pairs] for case, pairs in cases.items()}
        scores = Scores(parsed.predicates[-1], 1.0, options, [0.0] * len(GAPS))
        choices = decode(parsed, scores, Given(), Tuning(floor=0.2)).choices
        return {case: (c.filler.text, round(c.score, 2)) for case, c in choices.items()}

    return run


def test_one_entity_does_not_fill_two_cases(decoded):
    found = decoded("太郎が花子を見た。褒めた。", ga=[(0, 0.9)], wo=[(0, 0.5), (1, 0.4)])
    assert found == {"ga": ("太郎", 0.9), "wo": ("花子", 0.4)}


def test_mentions_of_one_entity_pool_their_probability(decoded):
    found = decoded("猫が鳴いた。犬が猫を見た。逃げた。", ga=[(0, 0.3), (1, 0.4), (2, 0.3)])
    assert found == {"ga": ("猫", 0.6)}


def test_a_name_is_preferred_to_a_pronoun(decoded):
    assert decoded("太郎が来た。彼は座った。眠った。", ga=[(0, 0.3), (1, 0.6)]) == {
        "ga": ("太郎", 0.9)
    }


@pytest.mark.parametrize(
    ("topics_share", "expected"), [(0.3, ("味噌", 0.9)), (0.02, ("調味料", 0.6))]
)
def test_a_predicate_noun_stands_for_a_likely_topic(decoded, topics_share, expected):
    text = "味噌は調味料である。よく使われる。"
    assert decoded(text, ga=[(0, topics_share), (1, 0.6)]) == {"ga": expected}


def test_a_clauses_head_is_the_noun_believed_in_wherever_the_parser_hung_it(parse):
    parsed = parse("去年建てた駅に近い家が売れた。")
    built, house = parsed.predicates[0], next(m for m in parsed.mentions if m.text == "家")
    built.phrase.parent = built.phrase.index + 1
    assert house not in parsed.modified_nouns(built)
    scores = Scores(built, 1.0, {Case.WO: [(house, 0.9)]}, [float(gap == "wo") for gap in GAPS])
    reading = decode(parsed, scores, Given(), Tuning())
    assert (reading.head, reading.gap, reading.choices[Case.WO].filler) == (house, "wo", house)


def test_in_a_question_the_reader_gets_the_authors_probability_and_keeps_its_own(parse):
    parsed = parse("食べた？")
    options = {Case.GA: [(Exophor.AUTHOR, 0.6), (Exophor.READER, 0.3)]}
    scores = Scores(parsed.predicates[0], 1.0, options, [0.0] * len(GAPS))
    choice = decode(parsed, scores, Given(), Tuning()).choices[Case.GA]
    assert (choice.filler, choice.score) == ("reader", pytest.approx(0.9))


def test_an_unlikely_answer_is_no_argument(decoded):
    assert decoded("太郎が来た。座った。", ni=[(0, 0.1)]) == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("昨日の試合見た？", True),
        ("来週引っ越すんですか。", True),
        ("まだ起きていますか？", True),
        ("ここに置きますか？", False),
        ("どこに置いたかな？", False),
        ("そろそろ帰りましょうか？", False),
        ("手伝ってもらえる？", False),
        ("試合を見た。", False),
    ],
)
def test_which_questions_are_about_the_listener(parse, text, expected):
    parsed = parse(text)
    assert asks_the_listener(parsed, parsed.predicates[0]) == expected


@pytest.mark.parametrize(
    ("text", "author"),
    [
        ("佐藤は駅に着いた。切符を買った。", 0.1),
        ("佐藤は駅に着いた。切符を買いました。", 0.5),
        ("佐藤は駅に着いた。私も着いた。切符を買った。", 0.5),
        ("電車は駅に着いた。切符を買った。", 0.5),
    ],
)
def test_a_story_about_a_named_person_is_seldom_about_the_author(parse, text, author):
    parsed = parse(text)
    options = [(Exophor.AUTHOR, 0.5), (parsed.mentions[0], 0.5)]
    shares = [share for _, share in corrected(parsed, parsed.predicates[-1], options)]
    assert shares == pytest.approx([author, 1 - author])
