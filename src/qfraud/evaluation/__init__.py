"""Metrics, thresholds and intervals."""
