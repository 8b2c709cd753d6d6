"""The errors that a user can put right. Each message names the fix."""


class SpacyZeroError(ValueError):
    """The base of every error that this package raises on purpose."""


class PipelineError(SpacyZeroError):
    """The pipeline or a setting cannot work."""


class WeightsError(SpacyZeroError):
    """A weights folder is missing, damaged or of an unknown format."""


class InputError(SpacyZeroError):
    """A text, record or file cannot be read."""


class CorpusError(SpacyZeroError):
    """An annotated corpus is missing or malformed."""
