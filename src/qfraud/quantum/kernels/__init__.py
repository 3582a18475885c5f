"""Kernels that come from a feature map."""
