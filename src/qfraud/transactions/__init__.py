"""From exported transactions to features for each account."""
