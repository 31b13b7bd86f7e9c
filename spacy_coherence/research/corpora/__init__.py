"""Readers for corpora, treebanks and users' files."""
