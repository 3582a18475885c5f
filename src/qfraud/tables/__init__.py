"""The one reader of users' tables, and what their columns and labels mean."""
