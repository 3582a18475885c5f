"""D'Amico's networks and hybrids again, under the other ways to read the paper."""
