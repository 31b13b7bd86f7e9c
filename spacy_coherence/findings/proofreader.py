"""A masked language model that weighs a word against its rivals."""

from ..extras import missing_extra


class Proofreader:
    def __init__(self) -> None:
        try:
            import transformers  # noqa: F401
        except ImportError as error:
            raise missing_extra("The proofreader", "trf") from error
