"""Markdown pages, figures and rows of metrics."""
