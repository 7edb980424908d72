"""Forward propagation. Finish both functions, then run: nnspec check-code predict.py"""

import numpy as np  # noqa: F401


def sigmoid(z):
    """Return g(z) for each entry of the array z."""
    raise NotImplementedError


def predict(Theta1, Theta2, X):
    """Return the outputs, with a row for each example and a column for each output unit.

    Theta1: hidden units × (1 + inputs), with the biases in the first column
    Theta2: outputs × (1 + hidden units), likewise
    X: examples × inputs, without a column of ones
    """
    # 1. Put a column of ones in front of X. np.insert or np.hstack can do it.
    # 2. Multiply by Theta1, transposed, and apply the sigmoid. The matrix product is @.
    # 3. Do the same with the hidden activations and Theta2.
    raise NotImplementedError
