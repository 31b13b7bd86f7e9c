"""From the models to a score: the evidence on a text, its mix, and the scales."""
