"""Measurements, run by `./run bench`. Each one first checks its mirror against the truth."""
