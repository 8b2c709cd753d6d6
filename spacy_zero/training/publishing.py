"""Tuning trained networks on dev, as they will run, and writing them into a weights folder."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_zero import store
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.neural.blending import Blended, save_blend
from spacy_zero.neural.inputs import Inputs
from spacy_zero.neural.method import Beliefs, NeuralMethod, Runner
from spacy_zero.neural.network import Network
from spacy_zero.neural.runtime import OnnxRunner
from spacy_zero.neural.transformer import load_network, load_runner, save_network
from spacy_zero.training.alignment import Corpora
from spacy_zero.training.export import export
from spacy_zero.training.parsed import ginza
from spacy_zero.training.tuning import tune
from spacy_zero.zeros.readings import Tuning

_GRID = [Tuning(floor, absence) for floor in (0.2, 0.3, 0.4) for absence in (0.25, 0.5, 1.0, 4.0)]
_SMALL_NETWORKS_SHARE = 0.35


def publish(trained: Iterable[Path], dev: Corpora, output: Path) -> None:
    """If the folder will then have both networks, their blend is tuned too.

    Nothing is written until all is tuned, so that an interrupted run leaves the folder as it was.
    """
    nouns, vocab = Lexicon.load(store.BUNDLED).nouns, ginza().vocab
    sources = {name: output / name for name in (store.TRANSFORMER, store.NEURAL)}
    networks: dict[str, Network] = {}

    @cache
    def runner(name: str) -> Runner:
        path = sources[name]
        run = OnnxRunner(path, vocab) if name == store.NEURAL else load_runner(path, None, vocab)[0]
        return _remembering(run)

    def tuned(run: Runner) -> Tuning:
        return tune(partial(NeuralMethod, run, nouns), _GRID, dev)

    with TemporaryDirectory() as untuned:
        for path in trained:
            network, _ = load_network(path)
            name = store.TRANSFORMER if network.encoder else store.NEURAL
            networks[name], sources[name] = network, Path(untuned) / name
            write_weights(network, Tuning(), Path(untuned))
        tunings = {name: tuned(runner(name)) for name in networks}
        if all(path.exists() for path in sources.values()):
            blended = Blended(
                runner(store.TRANSFORMER), runner(store.NEURAL), _SMALL_NETWORKS_SHARE
            )
            save_blend(blended.share, tuned(blended), output / store.BLEND)
    for name, network in networks.items():
        write_weights(network, tunings[name], output)


def write_weights(network: Network, tuning: Tuning, folder: Path) -> None:
    """The small network is kept twice: to run, and to be fine-tuned."""
    save_network(network, tuning, folder / store.network_file(network.shape.encoder))
    if not network.encoder:
        export(network, tuning, folder / store.NEURAL)


def _remembering(run: Runner) -> Runner:
    """The network reads each window once, however many settings are tried."""
    seen: dict[bytes, Beliefs] = {}

    def recall(windows: Sequence[Inputs]) -> list[Beliefs]:
        keys = [window.key() for window in windows]
        new = {key: window for key, window in zip(keys, windows, strict=True) if key not in seen}
        seen.update(zip(new, run(list(new.values())), strict=True))
        return [seen[key] for key in keys]

    return recall
