"""The experiments of the two papers, beside their published figures."""
