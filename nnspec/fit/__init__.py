"""Claims to weights."""
