"""Files to Specs. Everything is validated here, so that the rest can trust its data."""
