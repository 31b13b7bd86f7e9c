"""Findings on what people really wrote: whole drafts, and faults that somebody mended."""
