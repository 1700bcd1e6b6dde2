"""The words for what a playtest of Face to Face measures and asks."""
