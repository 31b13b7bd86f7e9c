"""The models, and from them to a score: the evidence on a text, its mix and its scales."""
