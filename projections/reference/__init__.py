"""What the rules allow: called shots, Severity's prices and the rulebook."""
