"""scikit-learn estimators and ensembles, one a file."""
