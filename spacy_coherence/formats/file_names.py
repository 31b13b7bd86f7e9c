"""What the name of a file says about its format."""

from pathlib import PurePath

DOCUMENTS = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".qmd": "markdown",
    ".rmd": "markdown",
    ".tex": "latex",
    ".ltx": "latex",
    ".docx": "docx",
    ".docm": "docx",
    ".dotx": "docx",
    ".dotm": "docx",
    ".odt": "odt",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
}
TABLES = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".parquet": "parquet",
}
# Read as plain text with a warning, and only where they are named.
OTHER_MARKUP = {
    ".rst": "reStructuredText",
    ".adoc": "AsciiDoc",
    ".asciidoc": "AsciiDoc",
    ".typ": "Typst",
    ".org": "Org",
    ".wiki": "MediaWiki",
    ".mediawiki": "MediaWiki",
    ".textile": "Textile",
    ".lyx": "LyX",
    ".xml": "XML",
}
COMPRESSIONS = (".gz", ".zst")
SAVE_AS = {
    ".doc": ".docx",
    ".rtf": ".docx",
    ".pages": ".docx",
    ".xls": ".xlsx",
    ".ods": ".xlsx",
    ".numbers": ".xlsx",
}


def suffixes_of(name: str | PurePath) -> tuple[str, str]:
    """The suffix of the format and that of the compression. Either may be empty."""
    path = PurePath(str(name).lower())
    if path.suffix in COMPRESSIONS:
        return PurePath(path.stem).suffix, path.suffix
    return path.suffix, ""


def format_of(name: str | PurePath) -> str | None:
    suffix, _ = suffixes_of(name)
    return DOCUMENTS.get(suffix) or TABLES.get(suffix)
