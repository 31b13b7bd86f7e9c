"""The commands, batches of texts, and the server."""
