"""The Python that runs only in the browser. The build puts it at the top of the import path."""
