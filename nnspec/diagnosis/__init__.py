"""Tests a student's forward propagation, and names the mistake in it.

`search.py` is the heart: it finds the network, and the mistake, that give some results.
There are three ways into it, and `diagnose.py` chooses one.

- `by_own_call.py` repeats a call of her own, with other numbers in its arrays.
- `by_saved_file.py` reads weights, inputs and results that another language saved.
- `by_signature.py` makes up calls for a signature such as `(Theta1, Theta2, X)`.
"""
