import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

import spacy_zero
from spacy_zero import store
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.training.parsed import parse_texts

# Ray reads these when it is imported. The second keeps a local cluster on the loopback address.
os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def corpus(root):
    return root / "tests" / "fixtures" / "corpus"


@pytest.fixture(scope="session")
def nlp():
    return spacy_zero.load()


@pytest.fixture(scope="session")
def stock():
    return spacy.load("ja_ginza")


@pytest.fixture
def ginza(stock):
    """Stock ja_ginza. Whatever a test adds to it is taken out afterwards."""
    own = set(stock.component_names)
    yield stock
    for name in set(stock.component_names) - own:
        stock.remove_pipe(name)


@pytest.fixture(scope="session")
def by_method(nlp):
    """Analyse a text, or a Doc from `nlp.make_doc`, with other settings but the same parser."""

    @cache
    def component(factory, **config):
        return nlp.create_pipe(factory, config=config)

    def analyse(text, factory="zero_resolver", **config):
        return component(factory, **config)(nlp.make_doc(text) if isinstance(text, str) else text)

    return analyse


@pytest.fixture(scope="session")
def parse():
    return lambda text: parse_texts([(text, [])], None)[0]


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon.load(store.BUNDLED)


@pytest.fixture(scope="session")
def told():
    """Arguments as (predicate, case, answer) strings."""
    return lambda arguments: [
        (a.predicate.text, a.case, a.exophor or a.antecedent.text) for a in arguments
    ]


@pytest.fixture(scope="session")
def python():
    def run(*arguments, **options):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def annotate(nlp):
    """A Doc whose only arguments are the given (predicate, case, answer[, score]) zeros."""

    def span(doc, words, start):
        return doc.char_span(start, start + len(words), alignment_mode="expand")

    def make(text, *zeros):
        doc, arguments = nlp(text), []
        for predicate, case, answer, *score in zeros:
            exophor = answer if answer in list(spacy_zero.Exophor) else None
            noun = None if exophor else span(doc, answer, text.index(answer))
            verb = span(doc, predicate, text.rindex(predicate))
            arguments.append(spacy_zero.Argument(verb, case, noun, exophor, "zero", *score or [1]))
        doc._.arguments = arguments
        return doc

    return make
