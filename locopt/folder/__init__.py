"""The output folder: atomic writes, locking, resuming, and setting earlier files aside."""
