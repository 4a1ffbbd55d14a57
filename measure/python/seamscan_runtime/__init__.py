"""The part of seamscan-measure that runs under the project's own interpreter.

It needs only the standard library of Python 3.10 or later, and imports no array
library that the workload has not imported itself.
"""
