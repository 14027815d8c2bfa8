"""Each command's result as a `Page`, for any front end. Nothing here knows the terminal.

The command line imports these modules to show its help, so they import result types for type
checking only: the real imports would load numpy.
"""
