"""Saved models: the file format, and the migration of older ones."""
