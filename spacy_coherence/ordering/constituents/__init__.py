"""The order of constituents in a clause (Cheung & Penn 2010, section 4)."""
