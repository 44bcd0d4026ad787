"""Any function of real, integer or ordered variables."""
