"""What a fitted model computes, as plain data. Estimators score through these, and a model file holds them."""
