"""The parts of Ray et al. 2022 that need edges."""
