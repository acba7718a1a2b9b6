"""The JSON that the command line and the web API both give. Scripts rely on these keys."""
