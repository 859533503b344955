"""The host inside a Python submission's process. It reports what happened and knows no expected value."""
