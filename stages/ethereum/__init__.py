"""Ray et al. 2022, on the seven account features."""
