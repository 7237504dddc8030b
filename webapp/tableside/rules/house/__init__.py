"""The house rules that need a calculation."""
