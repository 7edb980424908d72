"""The mathematics of a network: NumPy only, no files and no text.

Each layer computes z = Θ · [1, a] and then a = g(z). Start with `forward.py`, which is just that.

The rest makes answers trustworthy. A value *on paper* is what exact arithmetic gives for the
numbers as they were typed.

- `rounding.py` says how far float64 can be from the value on paper.
- `compare.py` compares the values on paper. It asks `exact.py` where float64 cannot tell.
- `quick.py` and `truth_table.py` give the same answers sooner, for millions of rows.
"""
