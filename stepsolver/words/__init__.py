"""The phrases that sentences share."""
