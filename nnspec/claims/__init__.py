"""What a network must do, and the one place where that is judged."""
