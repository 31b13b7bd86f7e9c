"""The faults that writers make: one check for each kind, and the messages by language."""
