"""The gate-based rows of Ray's Table 2."""
