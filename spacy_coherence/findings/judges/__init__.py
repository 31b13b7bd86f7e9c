"""Who says that a pronoun is wrong: morphology, or two readings by a language model."""
