"""Runs searches in separate low-priority processes, so that they never hold up a move."""
