"""The calculators, in a folder for each pack. Every module here is imported automatically and registers its own."""
