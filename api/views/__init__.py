"""What clients see of a deal. Nothing else puts a card or a seed into an answer."""
