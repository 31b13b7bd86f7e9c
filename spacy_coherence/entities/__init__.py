"""Mentions, their grammatical properties, and their merging into entities."""
