"""What every route shares: reading requests, writing answers, turning errors into problems."""
