"""Dagster definitions for ghsync."""
