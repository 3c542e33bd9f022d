"""What a command or a control means. A step takes the choices made so far, and returns either the request
that they add up to, or a page: a question whose controls lead back to a step, or something to look at.
"""
