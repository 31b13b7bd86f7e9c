"""What the editor's page asks of the server. These routes are no part of the interface."""
