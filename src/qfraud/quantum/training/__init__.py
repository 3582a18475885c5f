"""Variational circuits, their losses and the optimisers."""
