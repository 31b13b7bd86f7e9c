"""Search over sentence orders, its training, and the order of constituents."""
