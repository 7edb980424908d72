"""The key `data`: scores on the rows of a file, noise, and the views that draw rows."""
