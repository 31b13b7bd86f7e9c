"""All messages that belong to no check, in one file for each language."""

from . import de, en

MESSAGES = {"en": en, "de": de}
