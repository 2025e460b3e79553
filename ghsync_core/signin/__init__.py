"""Signing in to Google, and keeping the grant."""
