"""Topological fields: the label scheme, rules over parses, and the tagger's network."""
