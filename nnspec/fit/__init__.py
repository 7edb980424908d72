"""Weights from claims: `nnspec fit`, and the views `fit` and `learning`.

targets          The claims, as arrays to learn from.
backward         Backpropagation.

fit_command      The command.
fit_view         The same answer on a page, for one unit.
weight_search    The search, which ends when the checker passes the weights.
single_unit      The exact answer for true/false claims with no hidden layer.
training         The loss that the search minimises otherwise.

learning_view    A training run on a page.
descent          That run.
learning_player  Its HTML.
wiring           Its drawing of the network.
"""
