"""What is watched in each part, and the alarms and standings that come of it."""
