"""Reviews: what each decision of a finished match cost, and how much of the result was luck."""
