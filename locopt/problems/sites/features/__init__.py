"""The objectives, limits and options of `sites`.

A new limit is a `Feature` in a file of its own, and a line in `registry.FEATURES`. It is then checked, stated in
the report and part of the integer program. An engine is used with it once `engines/catalogue.py` says so.
"""
