"""The qfraud command."""
