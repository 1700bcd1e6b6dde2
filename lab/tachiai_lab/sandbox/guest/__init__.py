"""What runs inside the sandbox. A bot can change all of it, so the host trusts none of it."""
