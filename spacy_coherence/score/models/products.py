"""The products of a few sparse rows with each other."""

import numpy as np


def row_products(n: int, rows: np.ndarray, columns: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The cells are sorted by column. This beats SciPy, as few columns are in several rows."""
    is_shared = np.zeros(len(columns), dtype=bool)
    is_shared[1:] = is_again = columns[1:] == columns[:-1]
    is_first = ~is_shared
    is_shared[:-1] |= is_again
    places = np.cumsum(is_first[is_shared])
    dense = np.zeros((n, places[-1] if len(places) else 0), dtype=np.float32)
    dense[rows[is_shared], places - 1] = values[is_shared]
    products = dense @ dense.T
    np.fill_diagonal(products, np.bincount(rows, values**2, n))
    return products
