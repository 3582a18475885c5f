"""Where a study's files come from."""
