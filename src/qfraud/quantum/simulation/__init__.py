"""The batched simulator and its gradients. States are columns here: an array of shape (2**qubits, rows)."""
