"""The key `ranges`: claims about every input in a box, proved or refuted.

`ranges_key` reads the key. `ranges` and `monotony` are its two kinds of claim, and `proving` is
what they share. They judge counterexamples themselves, and leave the bounds to `prover`.
"""
