"""Better orders of sentences and constituents, and the edits that lead to them."""
