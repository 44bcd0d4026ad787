"""The keys of `function`, and the instance that they make."""
