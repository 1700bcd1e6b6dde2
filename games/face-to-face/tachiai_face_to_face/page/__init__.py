"""Face to Face on the web page: its board, styles and words, which the server serves."""
