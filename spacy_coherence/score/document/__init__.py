"""A text as a whole: its sections, the order of its paragraphs, and whether it stands alone."""
