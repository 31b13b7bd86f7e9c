"""LaTeX, read as blocks whose places are those of the source."""
