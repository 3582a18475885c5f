"""QUBO builders and their solution on Ocean samplers."""
