"""The keys of `fleet`, and the instance that reading them makes."""
