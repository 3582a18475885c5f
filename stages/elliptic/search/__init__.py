"""What Elliptic's table models share: their inputs, their grids, and the choice on validation rows."""
