"""The ghsync library: everything but orchestration and the command line."""
