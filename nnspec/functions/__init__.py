"""A user's own function or model, held to the claims of a spec."""
