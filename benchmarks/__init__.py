"""Long and timed runs, kept apart from the tests."""
