"""Proofs over a box of inputs. Read lines, bounds, goals and search, in that order."""
