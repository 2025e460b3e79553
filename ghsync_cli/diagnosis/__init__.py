"""The checks of `ghsync doctor`."""
