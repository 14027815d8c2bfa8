"""What a solved game pays in money: by the round, after tax, and as a meter rises."""
