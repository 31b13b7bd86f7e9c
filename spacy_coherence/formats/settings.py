"""The settings file of a folder of texts, and the flags that win over it."""

import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from unicodedata import normalize

from spacy.language import Language

from ..pipeline.migrations.configs import upgrade_checks
from ..support.errors import CoherenceError
from .decoding import whole_text

SETTINGS = "spacy-coherence.toml"
_LIST = list, 'a list, such as ["a", "b"]'
_KEYS: dict[str, tuple[Any, str]] = {
    "select": _LIST,
    "ignore": _LIST,
    "ignore_words": _LIST,
    "exclude": _LIST,
    "messages": (str, '"de" or "en"'),
    "min_confidence": (int | float, "a number from 0 to 1"),
}


@dataclass(frozen=True)
class Settings:
    """`component` has what is set of the `coherence` component's config.

    The patterns of `exclude` count from the folder of `file`.
    """

    component: Mapping[str, Any] = field(default_factory=dict)
    exclude: Sequence[str] = ()
    file: Path | None = None

    def excludes(self, path: Path) -> bool:
        """A pattern without a slash holds at any depth, and one for a folder for all in it."""
        if self.file is None or not self.exclude:
            return False
        parts = Path(normalize("NFC", os.path.relpath(path, self.file.parent))).parts
        paths = ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]
        for pattern in (normalize("NFC", pattern).rstrip("/") for pattern in self.exclude):
            anchored = pattern.removeprefix("./").lstrip("/")
            forms = {anchored, anchored.replace("**/", "")}
            if any(fnmatchcase(n, f) for n in (paths if "/" in pattern else parts) for f in forms):
                return True
        return False


class SettingsFinder:
    """`config` is the file for all paths. Without it, each has the nearest one above it."""

    def __init__(
        self,
        config: Path | None = None,
        select: Sequence[str] = (),
        ignore: Sequence[str] = (),
        **others: Any,
    ) -> None:
        codes = {"select": _codes(select) or None, "ignore": _codes(ignore) or None}
        self._flags = {key: value for key, value in (codes | others).items() if value is not None}
        _check_values(self._flags)
        self._chosen = config and (_read(config) or Settings())
        self._found: dict[Path, Settings] = {}

    def __call__(self, path: Path) -> Settings:
        path = Path(os.path.abspath(path))
        settings = self._chosen or self._in(path if path.is_dir() else path.parent)
        return replace(settings, component=_merged(settings.component, self._flags))

    def excludes(self, path: Path) -> bool:
        return self(path.parent).excludes(path)

    def _in(self, folder: Path) -> Settings:
        if folder not in self._found:
            files = filter(os.path.isfile, (folder / SETTINGS, folder / "pyproject.toml"))
            own = next(filter(None, map(_read, files)), None)
            is_root = folder == folder.parent
            self._found[folder] = own or (Settings() if is_root else self._in(folder.parent))
        return self._found[folder]


@contextmanager
def applied(nlp: Language, settings: Mapping[str, Any]) -> Iterator[None]:
    """Within the block, the checks run under these settings on top of the pipeline's own."""
    pipe: Any = next((pipe for _, pipe in nlp.pipeline if hasattr(pipe, "selection")), None)
    if pipe is None:  # it gives no findings
        yield
        return
    own = pipe.selection, pipe.messages, pipe.min_confidence, pipe.checks
    merged = _merged(vars(pipe.selection), settings)
    pipe.messages = merged.pop("messages", pipe.messages)
    pipe.min_confidence = merged.pop("min_confidence", pipe.min_confidence)
    try:
        pipe.selection, pipe.checks = replace(pipe.selection, **merged), True
        yield
    finally:
        pipe.selection, pipe.messages, pipe.min_confidence, pipe.checks = own


def _merged(own: Mapping[str, Any], flags: Mapping[str, Any]) -> dict[str, Any]:
    """The lists of `flags` are added to the others, and win where the two disagree."""
    merged = {**own, **{key: value for key, value in flags.items() if value is not None}}
    for key, opposite in (("select", "ignore"), ("ignore", "select"), ("ignore_words", "")):
        if key in merged:
            kept = [item for item in own.get(key, ()) if item not in flags.get(opposite, ())]
            merged[key] = [*kept, *flags.get(key, ())]
    return merged


def _codes(values: Sequence[str]) -> list[str]:
    return ",".join(values).replace(",", " ").split()


def _read(file: Path) -> Settings | None:
    """None for a pyproject.toml that has no table of ours."""
    try:
        with file.open("rb") as stream:
            whole = tomllib.loads(whole_text(stream))
        tools = whole.get("tool")
        table = tools.get("spacy-coherence") if isinstance(tools, dict) else None
        if table is None and file.name == "pyproject.toml":
            return None
        values = _checked(whole if table is None else table)
    except OSError as error:
        raise CoherenceError(
            f"{file}: cannot be read: {error.strerror}. Check the path."
        ) from error
    except tomllib.TOMLDecodeError as error:
        raise CoherenceError(f"{file}: it is not valid TOML ({error}). Mend it.") from error
    except CoherenceError as error:
        raise CoherenceError(f"{file}: {error}") from error
    exclude = values.pop("exclude", ())
    return Settings(values, exclude, file)


def _checked(table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise CoherenceError("The settings are no table. Put them under [tool.spacy-coherence].")
    # Other tools' settings have hyphens, as the flags do.
    values = upgrade_checks({key.replace("-", "_"): table[key] for key in table})
    for key, value in values.items():
        if key not in _KEYS:
            raise CoherenceError(f"There is no setting '{key}'. Choose from: {', '.join(_KEYS)}.")
        kind, form = _KEYS[key]
        items = value if isinstance(value, list) else ()
        if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
            raise CoherenceError(f"The setting '{key}' takes {form}.")
    _check_values(values)
    return values


def _check_values(values: Mapping[str, Any]) -> None:
    if values:
        # The checks take long to import, and most runs have no settings.
        from ..findings.checker import check_settings
        from ..findings.registry import Selection

        Selection(values.get("select", ()), values.get("ignore", ()))
        check_settings(values.get("messages", "en"), values.get("min_confidence", 0))
