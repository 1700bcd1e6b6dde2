"""The HTTP plumbing that all three services stand on."""
