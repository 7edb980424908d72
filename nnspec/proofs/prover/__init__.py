"""Proofs about every input in a box. Start with `search.py`.

Every bound holds for the values on paper, whether it is read as a float or as its shortest decimal. Arrays
have a row per box or per sum. Callers silence NumPy's warnings.
"""
