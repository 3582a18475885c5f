"""Training, scoring and comparing on a user's own table."""
