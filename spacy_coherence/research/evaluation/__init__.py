"""Evaluation tasks and the reproductions of the two papers."""
