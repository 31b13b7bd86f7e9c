"""The tagger's transformer. Only building it needs torch."""
