"""What a report says, gathered as data."""
