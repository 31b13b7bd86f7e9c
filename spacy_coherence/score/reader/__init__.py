"""The reader of `de_trf`, and the language model under it. Neither needs torch."""
