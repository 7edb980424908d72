"""The largest network that a spec or a model file may hold."""

MAX_INPUTS = 1_000_000
MAX_LAYERS = 10_000
MAX_WEIGHTS = 100_000_000
