"""The games' rules as plain functions, and the calculators that offer them as forms and commands."""
