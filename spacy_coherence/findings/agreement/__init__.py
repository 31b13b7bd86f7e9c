"""Whether a pronoun has the gender and number of what it refers to."""
