"""Files from other programs, read as arrays or as rows."""
