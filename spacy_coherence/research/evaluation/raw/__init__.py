"""The protocol on raw text: every figure goes through `nlp(text)`, as a user's text does."""
