"""D'Amico's tables, figures, numbers and claims."""
