"""The rules of solitaire: standard library only, with no I/O, clock or global randomness."""
