"""What the models share: their base class, their spec, scaling, folds and fitting."""
