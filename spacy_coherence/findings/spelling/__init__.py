"""The ways in which a text can spell one term differently, for the check `term_variant`."""
