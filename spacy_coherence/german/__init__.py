"""What the library knows of German: word lists, and the tables of gender and agreement."""
