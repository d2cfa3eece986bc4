"""Techniques for linked cells: dots, thermometers, whispers and the like."""
