"""The findings' messages, by language."""

from . import de, en

_BY_LANGUAGE = {"en": en.MESSAGES, "de": de.MESSAGES}
LANGUAGES = tuple(_BY_LANGUAGE)


def messages_of(code: str) -> dict[str, dict[str, str]]:
    """A check's templates, by language and wording."""
    return {language: messages[code] for language, messages in _BY_LANGUAGE.items()}
