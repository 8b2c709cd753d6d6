"""A stage for Ray Data (the `ray` extra): JSON Lines or Parquet in and out."""

import json
from pathlib import Path
from typing import Any

import pyarrow as pa
import ray.data
from threadpoolctl import threadpool_limits

from spacy_zero.errors import InputError
from spacy_zero.jobs.analysis import analyse_sources
from spacy_zero.jobs.sources import Source, parse_line
from spacy_zero.output.jsonl import to_json
from spacy_zero.output.restore import restore
from spacy_zero.pipeline.loading import load

_TEXT, _SCORE = pa.string(), pa.float64()
_SPAN = pa.struct({"start": pa.int64(), "end": pa.int64(), "text": _TEXT})
_ANSWER = {"antecedent": _SPAN, "exophor": _TEXT, "score": _SCORE}
_ARGUMENT = {
    "predicate": _SPAN, "case": _TEXT, "kind": _TEXT, **_ANSWER, "participant": _TEXT,
    "alternatives": pa.list_(pa.struct(_ANSWER)),
}  # fmt: skip
_CLAUSE = {
    "clause": _SPAN, "predicate": _SPAN, "head": _SPAN, "category": _TEXT, "type": _TEXT,
    "gap": _TEXT, "score": _SCORE,
}  # fmt: skip
# Fixed, so that a block with no zeros has the same schema as the others.
_RESULTS = pa.schema(
    {
        "text": _TEXT,
        "zeros": pa.list_(pa.struct(_ARGUMENT)),
        "arguments": pa.list_(pa.struct(_ARGUMENT)),
        "relative_clauses": pa.list_(pa.struct(_CLAUSE)),
        "restored_text": _TEXT,
        "error": _TEXT,
    }
)
_LINE = "line"
_BLOCK_ROWS = 512


class ZeroStage:
    """For `Dataset.map_batches(..., batch_format="pyarrow")`. It loads the model once.

    Rows have `text` or `turns`; or `line`, a JSON object that has them. Other columns pass through.
    """

    def __init__(self, **settings: Any) -> None:
        threadpool_limits(1)
        self.nlp = load(**settings)

    def __call__(self, batch: pa.Table) -> pa.Table:
        read = [name for name in ("text", "turns") if name in batch.column_names]
        if read or _LINE not in batch.column_names:
            sources = [Source("", row) for row in batch.select(read).to_pylist()]
        else:
            lines = (
                line.decode("utf-8-sig", "surrogateescape") for line in batch[_LINE].to_pylist()
            )
            sources = [parse_line(line, "") for line in lines]
            batch = _described(batch, sources)
        rows = [
            {"text": _storable(source.record.get("text")), "error": doc}
            if isinstance(doc, str)
            else {**to_json(doc), "restored_text": restore(doc).text}
            for source, doc in zip(sources, analyse_sources(self.nlp, sources), strict=True)
        ]
        results = pa.Table.from_pylist(rows, _RESULTS)
        kept = {name: batch[name] for name in batch.column_names if name not in _RESULTS.names}
        return pa.table({**kept, **{name: results[name] for name in _RESULTS.names}})


def _described(batch: pa.Table, sources: list[Source]) -> pa.Table:
    """JSON's keys have no fixed types, so all but `id` travel as JSON, in `extra`."""
    extras = [
        line.decode("utf-8", "backslashreplace")
        if source.error
        else json.dumps({k: v for k, v in source.record.items() if k not in ("id", "text")})
        for source, line in zip(sources, batch[_LINE].to_pylist(), strict=True)
    ]
    ids = [
        None if source.record.get("id", "") == "" else _storable(source.record["id"])
        for source in sources
    ]
    return pa.table({"id": pa.array(ids, _TEXT), "extra": pa.array(extras, _TEXT)})


def _storable(value: Any) -> str | None:
    return None if value is None else str(value).encode("utf-8", "backslashreplace").decode()


def read_json_lines(paths: str | list[str]) -> ray.data.Dataset:
    """Lines as they are, so that a malformed one becomes a row with an error."""
    return ray.data.read_binary_files(paths).flat_map(_split_lines)


def _split_lines(file: dict[str, bytes]) -> list[dict[str, bytes]]:
    return [{_LINE: line} for line in file["bytes"].splitlines() if line.strip()]


def resolve(
    dataset: ray.data.Dataset, *, workers: int, batch_size: int = 64, **settings: Any
) -> ray.data.Dataset:
    """Add the results' columns. Ray reruns the blocks of a worker that dies."""
    return dataset.map_batches(
        ZeroStage,
        fn_constructor_kwargs=settings,
        batch_format="pyarrow",
        batch_size=batch_size,
        compute=ray.data.ActorPoolStrategy(min_size=1, max_size=workers),
        num_cpus=1,
    )


def resolve_files(
    source: str | Path,
    target: str | Path,
    *,
    workers: int,
    input_format: str = "jsonl",
    output_format: str = "parquet",
    **settings: Any,
) -> None:
    """From a file or folder to a folder. Each format is `jsonl` or `parquet`."""
    if not {input_format, output_format} <= {"jsonl", "parquet"}:
        raise InputError("The input and output formats must each be 'jsonl' or 'parquet'.")
    source, target = _absolute(source), _absolute(target)
    dataset = (read_json_lines if input_format == "jsonl" else ray.data.read_parquet)(source)
    results = resolve(
        dataset.repartition(target_num_rows_per_block=_BLOCK_ROWS), workers=workers, **settings
    )
    if output_format == "parquet":
        results.write_parquet(target)
    else:
        results.write_json(target, force_ascii=False)


def _absolute(path: str | Path) -> str:
    """Workers have working directories of their own."""
    return str(path) if "://" in str(path) else str(Path(path).resolve())
