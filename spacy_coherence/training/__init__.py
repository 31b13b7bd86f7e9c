"""What users run on their own texts: `train`, and the parts for `spacy train`."""
