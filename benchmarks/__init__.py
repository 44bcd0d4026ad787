"""locopt beside its peers, on the same work. Run `python -m benchmarks` from the project's root."""
