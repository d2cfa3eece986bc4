"""The puzzle as setters draw it: shapes that a template turns into SVG. Colours are in static/board.css."""
