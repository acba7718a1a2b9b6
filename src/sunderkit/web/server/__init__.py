"""Listening for requests, and what each passes through before it reaches a route."""
