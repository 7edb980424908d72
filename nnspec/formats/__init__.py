"""Other people's files to arrays, rows and networks."""
