"""The checker's words beyond plain matrix algebra, one to a file.

A file says how its word is made, typed and printed, what it needs in order to have a
value, what that value is on an example, and its rules in a proof. `logarithm.py` is the
model. The value and the rules share no code, so that each is a check on the other.
"""
