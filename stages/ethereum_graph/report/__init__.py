"""The tables and claims of Ray that need edges."""
