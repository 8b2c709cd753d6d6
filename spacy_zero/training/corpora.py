"""Finding annotated documents: the three public corpora, or a user's own KNP files."""

from collections.abc import Iterator
from pathlib import Path, PurePath
from zipfile import BadZipFile, ZipFile

from spacy_zero.errors import CorpusError
from spacy_zero.training.annotated import read_docbin
from spacy_zero.training.dialogues import with_speakers
from spacy_zero.training.gold import GoldDocument
from spacy_zero.training.knp import read_knp

CORPORA = {
    "KWDLC": "KWDLC.zip",
    "Wikipedia": "WikipediaAnnotatedCorpus.zip",
    "J-CRe3": "J-CRe3.zip",
}
_SPLIT_FILES = {"train": ("train.id",), "dev": ("dev.id", "valid.id"), "test": ("test.id",)}


def find_corpora(path: Path) -> dict[str, Path]:
    """The public corpora that a folder holds, or else the path itself as one corpus."""
    public = {name: path / file for name, file in CORPORA.items() if (path / file).is_file()}
    if public:
        return public
    if path.is_file() or any(path.rglob("*.knp")):
        return {path.stem: path}
    raise CorpusError(
        f"There is no corpus in {path}. Download the public ones with `spacy project assets`, or "
        "name a folder that holds their zip files or your own .knp files: "
        "`spacy project run evaluate . --vars.corpora FOLDER`."
    )


def read_split(corpus: Path, split: str) -> Iterator[GoldDocument]:
    """One split of a zip file, a folder or a single KNP file. A DocBin is all one split."""
    if corpus.suffix == ".spacy":
        yield from read_docbin(corpus)
        return
    files = _read_files(corpus)
    documents = [name for name in sorted(files) if name.endswith(".knp")]
    # A dialogue's latest transcription is the one that was annotated.
    transcriptions = {
        PurePath(name).parent.name: name for name in sorted(files) if "/transcriptions/" in name
    }
    for name in _in_split(documents, files, split):
        gold = read_knp(_decoded(files, name), name)
        if transcription := transcriptions.get(PurePath(name).stem):
            gold = with_speakers(gold, _decoded(files, transcription))
        yield gold


def _read_files(corpus: Path) -> dict[str, bytes]:
    wanted = (".knp", ".id", ".txt")
    if corpus.suffix != ".zip":
        paths = [corpus] if corpus.is_file() else corpus.rglob("*")
        return {path.as_posix(): path.read_bytes() for path in paths if path.suffix in wanted}
    try:
        with ZipFile(corpus) as archive:
            return {
                name: archive.read(name) for name in archive.namelist() if name.endswith(wanted)
            }
    except BadZipFile as error:
        raise CorpusError(f"{corpus} is damaged ({error}). Download it again.") from error


def _decoded(files: dict[str, bytes], name: str) -> str:
    try:
        return "\n".join(files[name].decode("utf-8-sig").splitlines()).strip() + "\n"
    except UnicodeDecodeError as error:
        raise CorpusError(f"{name} is not UTF-8 ({error}). Save it as UTF-8.") from error


def _in_split(documents: list[str], files: dict[str, bytes], split: str) -> list[str]:
    lists = [name for name in files if PurePath(name).name in _SPLIT_FILES[split]]
    if lists:
        # KWDLC has two sets of lists, and papers use the one in id/split_for_pas.
        ids = set(_decoded(files, max(lists, key=len)).split())
        return [name for name in documents if PurePath(name).stem in ids]
    if any(name.endswith(".id") for name in files):
        return []
    held_out = documents[9::10]
    if split == "train":
        return sorted(set(documents) - set(held_out))
    return documents if split == "test" else held_out or documents
