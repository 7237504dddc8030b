"""One reader for each format. Each turns text into drafts; `assembly` makes tables of them.

In the regular expressions here, a group that repeats without backtracking ends in `|(?!)`. Without that,
Python 3.11.2 keeps the group's failed last try.
"""
