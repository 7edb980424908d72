"""Proofs about every input in a box.

A box gives each input an interval. The prover bounds every z in the box. Where the bounds are too
loose to show the claim, it cuts the box and bounds the pieces. On the way it offers suspects:
inputs that may break the claim. The caller judges those, so the prover never refutes anything.

The map, in the order of reading:

    proof            `Proof`, the way in. It shares the time between the two searches.
    goals            A claim, as lower bounds that must be shown.

  The bounds
    chain            The network's weights, and the count of work.
    relaxation       Two straight lines round each activation.
    bounds           Bounds on every z, traced back through those lines to the inputs.
    exact_sums       The same in fractions, for a limit that is met exactly.
    glance           One bound for each of many boxes, with no search.

  The searches
    halving          The search for few inputs: it halves the box.
    parts            The parts of a box that wait for their turn.
    branching        The search for many inputs: it cuts the ranges of hidden units.
    branch_tree      The tree of those cuts.
    tuning           Better lines for each node of the tree.
    probes           Suspects, from corners, random points and walks downhill.

  Claims that a unit rises or falls
    monotony_search  `TrendProof`, the way in.
    rates            Bounds on how fast the unit changes.
    empty_cells      Proofs that no input is left between some cuts.

Three rules hold everywhere:

- A bound holds for the values on paper, whether it is read as a float or as its shortest decimal.
  Each margin for rounding is made for the operations as they are written, so keep their order.
- Scores, losses, walks and counts of work only steer. A poor one costs time, but never a verdict.
- An overflow or a NaN must end as "not proved". Callers silence NumPy's warnings about them.

A layer has sums z, an activation g and values a = g(z). Layers are counted by k, and x is the
input. Arrays have a row per box or per sum, and a column per unit. `box` is an array of row
numbers. `owner` says which of the caller's boxes a part or a point lies in. `on_x` and `on_z` are
coefficients on x and on z.
"""
