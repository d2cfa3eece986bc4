"""A setter's questions: what the clues force, which are spare, what to add, and how to publish."""
