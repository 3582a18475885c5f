"""The rules for verdicts, the front page, and what the studies' reports share."""
