"""The solvers' words for reports."""
