"""The keys of `sites`, and the instance that reading them makes."""
