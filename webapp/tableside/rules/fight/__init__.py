"""A fight, from the first initiative to the sharing of experience. docs/python.md shows how to drive one."""
