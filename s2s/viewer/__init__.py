"""Figures, templates and one small script make the linked panels: in a page, a notebook or a file."""
