"""The networks' training examples, and their loss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.neural.inputs import Inputs, Window, encode, spans, window
from spacy_zero.neural.method import Beliefs
from spacy_zero.neural.network import FIXED_OPTIONS, padded
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.training.alignment import Aligned
from spacy_zero.types import CASES, EXOPHORS, GAPS
from spacy_zero.zeros.decoding import is_pronoun

# What a pronoun earns as the answer where a name would be right too.
_PRONOUN_CREDIT = 0.5
# Few predicates have a gap to learn from.
_GAP_WEIGHT = 2
STATE_SCALE = 24


@dataclass(slots=True)
class Example:
    """Gold targets give each right answer its credit, and a row of zeros teaches nothing.

    A teacher's targets are probabilities, and come with its `states` for the words, in 8 bits.
    """

    inputs: Inputs
    targets: Beliefs
    states: np.ndarray | None = None


def gold_examples(aligned: Aligned, nouns: NounClasses, *, events: bool) -> Iterator[Example]:
    """With `events`, the arguments of event nouns are taught too, though never predicted."""
    if events:
        aligned = _with_event_nouns(aligned)
    for span in spans(aligned.parse):
        view = window(aligned.parse, span)
        if view.predicates and view.mentions:
            inputs = encode(aligned.parse, view, nouns)
            targets = _targets(aligned, view)
            targets.arguments[:, :, FIXED_OPTIONS:] *= inputs.pairs[:, None, :, 0] > 0
            yield Example(inputs, targets)


def _with_event_nouns(aligned: Aligned) -> Aligned:
    taken = {predicate.word for predicate in aligned.parse.predicates}
    events = [
        Predicate(m.word, m.word, m.word + 1, m.phrase, m.text, "", ())
        for unit, m in aligned.mentions.items()
        if aligned.gold.units[unit].event_noun and m.word not in taken
    ]
    predicates = sorted([*aligned.parse.predicates, *events], key=lambda p: p.word)
    return Aligned(aligned.gold, replace(aligned.parse, predicates=predicates))


def _targets(aligned: Aligned, view: Window) -> Beliefs:
    columns = {filler: i for i, filler in enumerate([*EXOPHORS, *view.mentions], 1)}
    count = len(view.predicates)
    arguments = np.zeros((count, len(CASES), len(columns) + 1), np.float16)
    real, gaps = np.zeros(count, np.float16), np.zeros((count, len(GAPS)), np.float16)
    for i, predicate in enumerate(view.predicates):
        unit = aligned.units.get(predicate)
        real[i] = aligned.is_predicate(predicate)
        if unit is None or not (real[i] or unit.event_noun):
            continue
        gaps[i, [GAPS.index(gap) for gap in unit.gaps]] = 1
        for j, case in enumerate(CASES):
            slot = aligned.slot(predicate, case)
            arguments[i, j, 0] = slot.group is None
            answers = {
                f: is_pronoun(aligned.parse, f) for f in aligned.fillers(slot) if f in columns
            }
            for filler, pronoun in answers.items():
                lesser = pronoun and not all(answers.values())
                arguments[i, j, columns[filler]] = _PRONOUN_CREDIT if lesser else 1
    return Beliefs(arguments, real, gaps)


def loss(outputs: Sequence[Tensor], batch: Sequence[Example], imitation: float = 0.0) -> Tensor:
    """Summed over the batch: marginal likelihood for gold, cross-entropy for a teacher's labels.

    `imitation` weighs the squared distance from the teacher's states.
    """
    arguments, predicates, gaps, states = outputs

    def tensor(arrays: Sequence[np.ndarray]) -> Tensor:
        return torch.from_numpy(padded(arrays)).to(arguments.device).float()

    wanted = [tensor([example.targets[i] for example in batch]) for i in range(3)]
    present = tensor([np.ones_like(example.targets.predicates) for example in batch])
    soft = torch.tensor([example.states is not None for example in batch], device=arguments.device)

    def choice_loss(scores: Tensor, targets: Tensor) -> Tensor:
        log_shares = scores.log_softmax(-1)
        credit = targets.log().clamp(min=-1e4)
        marginal = -(log_shares + credit).logsumexp(-1) * (targets.sum(-1) > 0)
        entropy = -(log_shares * targets).sum(-1)
        return torch.where(soft, entropy.flatten(1).sum(1), marginal.flatten(1).sum(1)).sum()

    being = binary_cross_entropy_with_logits(predicates, wanted[1], present, reduction="sum")
    total = choice_loss(arguments, wanted[0]) + being + _GAP_WEIGHT * choice_loss(gaps, wanted[2])
    if imitation and (taught := [e.states for e in batch if e.states is not None]):
        theirs = tensor(taught) / STATE_SCALE
        distances = (states[soft, : theirs.shape[1]] - theirs).square().mean(-1)
        total = total + imitation * (distances * theirs.any(-1)).sum()
    return total
