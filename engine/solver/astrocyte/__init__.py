"""The search for Astrocyte, under both `draw` options."""
