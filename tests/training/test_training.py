import json
import shutil
import sys

import numpy as np
import pytest
import spacy
import torch
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.util import load_config
from tokenizers import Regex, Tokenizer, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast, XLMRobertaConfig, XLMRobertaModel

from spacy_zero import load, store
from spacy_zero.errors import WeightsError
from spacy_zero.neural.blending import load_blend, save_blend
from spacy_zero.neural.inputs import encode, spans, window
from spacy_zero.neural.network import Network, Shape
from spacy_zero.neural.runtime import OnnxRunner
from spacy_zero.neural.transformer import TorchRunner, load_network, save_network
from spacy_zero.training.__main__ import main
from spacy_zero.training.alignment import read_aligned
from spacy_zero.training.disguise import Disguise
from spacy_zero.training.examples import gold_examples
from spacy_zero.training.export import export
from spacy_zero.training.fitting import Schedule, fit
from spacy_zero.zeros.readings import Tuning

TEXT = "太郎は本を買った。花子に貸した。"
ZEROS = [("貸した", "ga", "太郎"), ("貸した", "wo", "本")]
SMALL = {"width": 32, "depth": 1, "head_width": 16, "dropout": 0.0}


@pytest.fixture
def command(monkeypatch, tmp_path, corpus):
    def run(*arguments):
        folders = ["--corpora", corpus, "--work", tmp_path / "work", "--output", tmp_path / "out"]
        monkeypatch.setattr(sys, "argv", ["training", *map(str, [*folders, *arguments])])
        main()

    return run


@pytest.fixture
def encoder(tmp_path):
    """A tiny encoder with random weights, that reads characters."""
    specials = {
        "pad_token": "<pad>",
        "unk_token": "<unk>",
        "sep_token": "</s>",
        "mask_token": "<m>",
    }
    vocabulary = {piece: i for i, piece in enumerate([*specials.values(), *sorted(set(TEXT))])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("."), "isolated")
    folder = tmp_path / "encoder"
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **specials).save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 1}
    config = XLMRobertaConfig(vocab_size=32, intermediate_size=16, pad_token_id=0, **sizes)
    XLMRobertaModel(config).save_pretrained(folder)
    return str(folder)


def small_config(root, name, folder, **model):
    config = load_config(root / "configs" / name)
    config["components"]["zero_resolver"]["model"].update(SMALL, **model)
    config["schedule"].update(steps=80, batch_size=100, learn_rate=0.01)
    if "refining" in config:
        config["second_schedule"].update(steps=4, batch_size=100)
        config["refining"]["schedule"].update(steps=4, batch_size=100)
        config["initialize"]["components"]["zero_resolver"]["weights"] = None
    config.to_disk(folder / name)
    return folder / name


def test_the_networks_workflow(command, root, encoder, tmp_path, told):
    unlabelled = tmp_path / "unlabelled"
    unlabelled.mkdir()
    (unlabelled / "a.jsonl").write_text(json.dumps({"text": "母は店に行った。パンを買った。"}))
    student = small_config(root, "neural.cfg", tmp_path)
    teacher = small_config(root, "transformer.cfg", tmp_path, encoder=encoder)
    large = small_config(root, "large.cfg", tmp_path, encoder=encoder, dropped_layers=1)
    command("teacher", "--config", teacher)
    command("label", "--config", student, "--unlabelled", unlabelled)
    command("distil", "--config", student)
    command("large-teacher", "--config", large)
    command("relabel", "--config", large, "--unlabelled", unlabelled)
    for config, name in ((student, store.TRAINABLE), (teacher, store.TRANSFORMER)):
        before = (tmp_path / "work" / name).read_bytes()
        command("refine", "--config", config)
        assert (tmp_path / "work" / name).read_bytes() != before
    assert load_network(tmp_path / "work" / store.TRAINABLE)[0].shape.revisions == 1
    command("export")
    for method in ("neural", "transformer"):
        nlp = load(method=method, weights=tmp_path / "out")
        assert told(nlp(TEXT)._.zeros) == ZEROS
    assert nlp(TEXT * 60)._.arguments[-1].predicate.start_char > len(TEXT) * 59
    check_the_blend(tmp_path / "out", told)


def check_the_blend(folder, told):
    def scores(method):
        doc = load(method=method, weights=folder)("雨が降ったので、傘を借りて帰った。")
        return [argument.score for argument in doc._.arguments]

    small = OnnxRunner(folder / store.NEURAL, None)
    assert 0 < load_blend(folder / store.BLEND)[0] < 1
    save_blend(1.0, small.tuning, folder / store.BLEND)
    assert scores("transformer") == pytest.approx(scores("neural"), abs=0.002)
    for name in (store.BLEND, store.NEURAL):
        (folder / name).unlink()
    assert told(load(method="transformer", weights=folder)(TEXT)._.zeros) == ZEROS


@pytest.mark.parametrize(
    ("step", "missing"), [("distil", "label"), ("relabel", "large-teacher"), ("refine", "relabel")]
)
def test_a_step_run_too_early_names_the_one_before(command, root, step, missing):
    with pytest.raises(SystemExit, match=missing):
        command(step, "--config", root / "configs/neural.cfg")


def test_an_interrupted_export_leaves_the_weights_alone(command, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    shutil.copy(store.BUNDLED / store.TRAINABLE, tmp_path / "work")
    monkeypatch.setattr("spacy_zero.training.publishing.tune", lambda *_: sys.exit("stopped"))
    with pytest.raises(SystemExit, match="stopped"):
        command("export")
    assert not (tmp_path / "out").exists()


def test_the_linear_models_train_on_a_users_files(command, corpus, tmp_path, told):
    for copy in range(3):
        shutil.copytree(corpus, tmp_path / "own" / str(copy))
    command("linear", "--corpora", tmp_path / "own", "--juman", tmp_path / "absent")
    assert ZEROS[0] in told(load(method="ranker", weights=tmp_path / "out")(TEXT)._.zeros)


def test_spacy_train_fine_tunes_on_annotated_docs(root, annotate, tmp_path, told):
    unlikely = [("貸した", "ga", "reader"), ("貸した", "wo", "太郎")]
    data = tmp_path / "docs.spacy"
    DocBin(docs=[annotate(TEXT, *unlikely)], store_user_data=True).to_disk(data)
    overrides = {"paths.train": str(data), "training.max_steps": 30, "training.eval_frequency": 30}
    overrides["training.optimizer.learn_rate"] = 0.001
    train(root / "configs/neural.cfg", tmp_path, overrides=overrides)
    nlp = load(weights=tmp_path / "model-last" / "zero_resolver")
    assert told(nlp(TEXT)._.zeros) == unlikely


def test_a_resumed_run_equals_an_unbroken_one(corpus, lexicon, nlp, tmp_path, monkeypatch):
    (documents,) = read_aligned(corpus, "train", None).values()
    examples = [e for d in documents for e in gold_examples(d, lexicon.nouns, events=False)]
    monkeypatch.setattr("spacy_zero.training.fitting._CHECKPOINT_EVERY", 2)

    def run(name, report=print):
        torch.manual_seed(0)
        network = Network(Shape(**SMALL))
        fit(network, examples, nlp.vocab, Schedule(6, 10, 0.01, 0.01, 3), tmp_path / name, report)
        return network.state_dict()

    with pytest.raises(SystemExit):
        run("broken", sys.exit)
    torch.testing.assert_close(run("broken"), run("whole"))


@pytest.mark.parametrize(("bundled", "tolerance"), [(False, 1e-4), (True, 0.1)])
def test_the_export_equals_the_trained_network(
    nlp, parse, lexicon, tmp_path, monkeypatch, bundled, tolerance
):
    """The bundled export has 8-bit weights."""
    monkeypatch.setattr("spacy_zero.neural.network.has_bfloat16", lambda device: False)
    network, _ = load_network(store.BUNDLED / store.TRAINABLE)
    if not bundled:
        export(network, Tuning(), tmp_path / store.NEURAL, quantize=False)
    parsed = parse(TEXT + "母が焼いたパンは、冷めてもおいしい。")
    inputs = encode(parsed, window(parsed, spans(parsed)[0]), lexicon.nouns)
    exported = OnnxRunner((store.BUNDLED if bundled else tmp_path) / store.NEURAL, nlp.vocab)
    (got,), (wanted,) = exported([inputs]), TorchRunner(network, nlp.vocab)([inputs])
    for ours, theirs in zip(got, wanted, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=tolerance)


@pytest.mark.parametrize("with_encoder", [False, True])
def test_a_windows_beliefs_do_not_depend_on_its_batch(
    nlp, parse, lexicon, encoder, monkeypatch, with_encoder
):
    for module in ("network", "encoder"):
        monkeypatch.setattr(f"spacy_zero.neural.{module}.has_bfloat16", lambda device: False)
    network = Network(Shape(**SMALL, encoder=encoder if with_encoder else None, revisions=1))
    for parameter in network.head.revisions.parameters():
        torch.nn.init.normal_(parameter, std=0.1)
    run = TorchRunner(network, nlp.vocab)
    parses = map(parse, [TEXT * 2, "本を買った。", TEXT * 9, TEXT])
    windows = [encode(p, window(p, spans(p)[0]), lexicon.nouns) for p in parses]
    for inputs, together in zip(windows, run(windows), strict=True):
        for ours, alone in zip(together, *run([inputs]), strict=True):
            np.testing.assert_allclose(ours, alone, atol=1e-5)


def test_a_new_revision_changes_no_belief(nlp, parse, lexicon):
    run, parsed = TorchRunner(Network(Shape(**SMALL)), nlp.vocab), parse(TEXT)
    windows = [encode(parsed, window(parsed, spans(parsed)[0]), lexicon.nouns)]
    (before,) = run(windows)
    run.network.set_revisions(1)
    np.testing.assert_allclose(run(windows)[0].arguments, before.arguments, atol=1e-6)


@pytest.fixture
def fine_tune(root, annotate, tmp_path):
    """One step of `spacy train` from a network's weights. Gives the network as it reopens."""

    def run(start, config, **model):
        save_network(start, Tuning(), tmp_path / store.network_file(start.shape.encoder))
        DocBin(docs=[annotate(TEXT, *ZEROS)], store_user_data=True).to_disk(tmp_path / "docs.spacy")
        overrides = {
            "paths.train": str(tmp_path / "docs.spacy"),
            "training.max_steps": 1,
            "initialize.components.zero_resolver.weights": str(tmp_path),
        }
        train(small_config(root, config, tmp_path, **model), tmp_path, overrides=overrides)
        return spacy.load(tmp_path / "model-last").get_pipe("zero_resolver").network

    return run


@pytest.mark.parametrize("revisions", [0, 1])
def test_fine_tuning_keeps_the_starting_weights_revisions(fine_tune, revisions):
    tuned = fine_tune(Network(Shape(**SMALL, revisions=revisions)), "neural.cfg")
    assert len(tuned.head.revisions) == revisions


@pytest.mark.parametrize("layers", [{}, {"frozen_layers": 0, "dropped_layers": 1}])
def test_fine_tuning_takes_a_local_copy_of_the_encoder(fine_tune, encoder, tmp_path, layers):
    start = Network(Shape(**SMALL, encoder=encoder, **layers))
    copy = shutil.move(encoder, str(tmp_path / "copy"))
    tuned = fine_tune(start, "transformer.cfg", encoder=copy, **layers)
    torch.testing.assert_close(tuned.learned(), start.learned(), atol=0.01, rtol=0)


def test_another_encoder_of_the_same_size_is_refused(fine_tune, encoder, tmp_path):
    start = Network(Shape(**SMALL, encoder=encoder))
    other = shutil.copytree(encoder, str(tmp_path / "other"))
    tokenizer = PreTrainedTokenizerFast.from_pretrained(other)
    tokenizer.add_tokens(["猫"])
    tokenizer.save_pretrained(other)
    with pytest.raises(WeightsError, match="start afresh"):
        fine_tune(start, "transformer.cfg", encoder=other)
    with pytest.raises(WeightsError, match="another encoder"):
        load(method="transformer", weights=tmp_path, encoder=other)


def test_a_disguise_swaps_nouns_within_their_class_and_keeps_them_recurring(parse, lexicon):
    parses = map(parse, ["太郎が本を買い、本を読んだ。", "次郎が雑誌を見た。"])
    windows = [encode(p, window(p, spans(p)[0]), lexicon.nouns) for p in parses]
    disguise, random = Disguise(windows, 1.0), np.random.default_rng(0)
    seen = {"".join(disguise(windows[0], random).texts) for _ in range(50)}
    assert seen == {
        f"{a}が{b}を買い、{b}を読んだ。" for a in ("太郎", "次郎") for b in ("本", "雑誌")
    }


def test_retaining_mixes_the_starting_weights_back_in(corpus, lexicon, nlp, tmp_path):
    (documents,) = read_aligned(corpus, "train", None).values()
    examples = list(gold_examples(documents[0], lexicon.nouns, events=False))

    def weights(retain):
        torch.manual_seed(0)
        network, schedule = Network(Shape(**SMALL)), Schedule(3, 10, 0.01, retain=retain)
        fit(network, examples, nlp.vocab, schedule, tmp_path / str(retain), print)
        return network.mix.weight

    assert not torch.equal(weights(0), weights(1))
    torch.testing.assert_close(weights(0.5), (weights(0) + weights(1)) / 2)
