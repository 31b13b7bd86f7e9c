"""Readers that give the documents of a source, by genre."""
