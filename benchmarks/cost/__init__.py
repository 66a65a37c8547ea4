"""What a request costs, against a floor measured in the same run. Run it with `make bench`."""
