"""Repeats, sweeps, statistics and diagnosis."""
