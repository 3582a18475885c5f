"""Stacking and bagging of any classifiers."""
