"""The searches and bounds of `tour`. They work on the cycles of a `Circuit`, whose nodes they call cities."""
