"""The spaCy components and the results that they leave on a Doc."""
