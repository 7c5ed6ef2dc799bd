"""One module a tab. Each turns a visit into the parts of the page."""
