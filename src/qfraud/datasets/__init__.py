"""Data sources, table readers, splits and the synthetic generator."""
