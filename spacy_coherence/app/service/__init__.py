"""`spacy-coherence serve`: the editor, JSON routes and LanguageTool's protocol."""
