"""LanguageTool's HTTP protocol, which editors' grammar plug-ins speak."""
