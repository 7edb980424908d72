"""The mathematics of a network: NumPy only, no files and no text."""
