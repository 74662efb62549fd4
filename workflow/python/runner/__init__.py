"""The program of a Python variant, or of any variant of a Python problem.

It runs in the user's interpreter, from Python 3.10 on, where the rest of this package and its
dependencies may be absent. So it imports only its own modules and the standard library.
"""
