"""Batches of bounded size, in order. spaCy's own batcher moves a large item ahead of its turn."""

from collections.abc import Callable, Iterable, Iterator


def batches[T](items: Iterable[T], size_of: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    """Each batch ends with the item that brings it to the limit."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item) + 1
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
