"""From exported transactions to the seven account features."""
