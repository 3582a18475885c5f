"""Ray's experiments again, under the other ways to read the paper."""
