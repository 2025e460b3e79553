"""Dagster's processes, as `ghsync up` and `ghsync demo` run them."""
