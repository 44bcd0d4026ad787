"""The keys of `tour`, and the instance that reading them makes."""
