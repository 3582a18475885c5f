"""IBM and D-Wave devices, with budgets and job records."""
