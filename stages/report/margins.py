"""How close counts as the same. These are fixed before any result is seen, and are not parameters."""

# For F-scores and macro averages.
SCORE = 0.02
# For the share of fraud that is caught: 5 accounts in 1,000.
CAUGHT = 0.005
# Between two correlation coefficients.
CORRELATION = 0.1
# For a statistic of the data, as a share of the paper's value.
STATISTIC = 0.001
