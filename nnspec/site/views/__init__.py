"""The views that every spec can have. Each is one function from a Scene to HTML."""
