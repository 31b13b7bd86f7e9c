"""The language model, and the tagger's transformer. Only building the latter imports torch."""
