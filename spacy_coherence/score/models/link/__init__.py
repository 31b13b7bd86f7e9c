"""The learned link model: its features, network and loss."""
