"""Files that hold one text: its prose, with its headings and paragraphs."""
