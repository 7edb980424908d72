"""Delimited text, as programs and spreadsheets save it, to batches of rows."""
