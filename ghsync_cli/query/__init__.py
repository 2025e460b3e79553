"""Runs a person's own SQL, and prints the result."""
