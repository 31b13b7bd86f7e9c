"""The findings' messages, by language."""

LANGUAGES = ("en", "de")
