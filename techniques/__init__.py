"""The deductions, one module a family, and the ranked ladder. Internal."""
