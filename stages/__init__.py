"""Thin entry points for dvc.yaml: read parameters, call the library, write outputs."""
