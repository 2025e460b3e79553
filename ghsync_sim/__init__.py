"""A simulated Google Health server."""
