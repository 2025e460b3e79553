"""Dagster's instance file, installed as `ghsync_dagster_home`."""
