"""Tests a student's forward propagation, and names the mistake in it."""
