"""An evening outside the fights: turns, light, encounters, loot, town, stocked levels and travel."""
