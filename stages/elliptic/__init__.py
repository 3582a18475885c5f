"""D'Amico et al. 2025, on the Elliptic graph."""
