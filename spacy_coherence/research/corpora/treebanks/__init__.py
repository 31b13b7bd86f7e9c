"""Readers for TüBa-D/Z and the Potsdam Commentary Corpus."""
