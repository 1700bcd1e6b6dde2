"""What the HTTP benchmarks are made of. All load goes to loopback, and stops by itself."""
