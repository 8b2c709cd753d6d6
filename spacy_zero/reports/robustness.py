"""Whether a corpus's dev documents give the same zeros when typed otherwise, or joined into one."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

import spacy
from spacy.language import Language

from spacy_zero.pipeline.loading import load
from spacy_zero.reports.agreement import zero_agreement
from spacy_zero.reports.tables import table
from spacy_zero.training.augment import joined
from spacy_zero.training.corpora import find_corpora, read_split
from spacy_zero.training.gold import GoldDocument
from spacy_zero.training.progress import progress
from spacy_zero.training.scoring import Prediction, Tally

_WRAP = 36
_VARIANTS: dict[str, Callable[[str], str]] = {
    "NFD": lambda text: normalize("NFD", text),
    "half-width punctuation": lambda text: text.translate(str.maketrans("。、「」", "｡､｢｣")),
    "，．": lambda text: text.translate(str.maketrans("。、", "．，")),
    "BOM, and CRLF after each 。": lambda text: "\ufeff" + text.replace("。", "。\r\n"),
    f"wrapped at {_WRAP}": lambda text: "\n".join(
        text[start : start + _WRAP] for start in range(0, len(text), _WRAP)
    ),
}


def report(corpora: Path) -> Iterator[str]:
    name, path = next(iter(find_corpora(corpora).items()))
    golds = list(read_split(path, "dev"))
    fast, stock = load(), spacy.load("ja_ginza")
    stock.add_pipe("zero_resolver")
    rows = [
        ["apart", _f1(fast, golds)],
        ["joined by blank lines", _f1(fast, [joined(golds, "\n\n")])],
    ]
    yield table(f"Zero F1 on {name} dev", ["documents", "F1"], rows)
    clean = list(fast.pipe(gold.text for gold in golds))
    rows = []
    for variant, retype in progress(_VARIANTS.items(), "Variants"):
        texts = [retype(gold.text) for gold in golds]
        analyses = (nlp.pipe(texts, batch_size=32) for nlp in (fast, stock))
        rows.append([variant, *(zero_agreement(docs, clean)[0] for docs in analyses)])
    yield table("Agreement with the clean text, F1", ["variant", "load()", "add_pipe"], rows)


def _f1(nlp: Language, golds: Sequence[GoldDocument]) -> float:
    tally = Tally()
    for gold, doc in zip(golds, nlp.pipe(gold.text for gold in golds), strict=True):
        tally.add(gold, Prediction.from_doc(doc))
    return tally.f1()
