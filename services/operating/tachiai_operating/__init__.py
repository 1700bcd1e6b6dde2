"""Running the server's parts: singly, or all together under one supervisor."""
