"""The page. A request carries the whole view, so translating keeps nothing on the server."""
