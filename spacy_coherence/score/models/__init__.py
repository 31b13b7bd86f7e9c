"""The coherence models and their mix."""
