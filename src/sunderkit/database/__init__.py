"""The one database that holds scenes and campaigns, and the files beside it."""
