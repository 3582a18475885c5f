"""What every stage shares: its parameters, its files and its metrics."""
