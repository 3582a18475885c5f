"""Qiskit circuits, the batched simulator, kernels and circuit metrics."""
