"""Naive scorers and a brute-force player. They import nothing from the package that they check."""

from itertools import product

THROWS = list(product(range(1, 7), repeat=5))
