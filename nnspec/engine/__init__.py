"""The mathematics of a network: NumPy only, no files and no text.

Each layer computes z = Θ · [1, a] and then a = g(z). Start with `forward.py`, which is just that.

The rest makes answers trustworthy. `rounding.py` says how far float64 can be from the value *on paper*,
which is exact arithmetic on the numbers as they were typed. `compare.py` judges the values on paper, with
the help of `exact.py` where float64 cannot tell. `quick.py` and `truth_table.py` do so for millions of rows,
and `proof/` for whole ranges of inputs.
"""
