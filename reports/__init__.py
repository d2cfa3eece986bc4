"""Text, Markdown and HTML from step records. Internal."""
