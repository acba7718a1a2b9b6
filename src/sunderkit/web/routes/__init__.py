"""The routes of the pages and of the JSON API. They call the library and hold no rule."""
