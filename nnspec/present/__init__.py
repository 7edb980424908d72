"""Results as words, numbers and tables, which every front end shares."""
