"""Feature maps and ansatzes, and rewriting any Qiskit circuit with plain gates."""
