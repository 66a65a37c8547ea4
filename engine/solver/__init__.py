"""Budgeted search. Each game has a second, faster form of its rules here, and nowhere else."""
