"""How everyone is at one point: wounds, bleeding, armour, and what changed."""
