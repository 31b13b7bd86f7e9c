- id: spacy-coherence
  name: spacy-coherence
  description: Find faults of reference and connection in German prose
  entry: spacy-coherence check
  language: python
  files: (?i)\.(md|markdown|qmd|rmd|tex|txt)$
  # Each process loads the pipeline, and the first may have to fetch its base.
  require_serial: true
