"""The limits on one route. Each file has its part of the step, its violations, its check and its equations."""
