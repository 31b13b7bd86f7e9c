"""The project's own work: corpora, the shipped weights' training, and the measurements."""
