"""The JSON of an export, or of the one that deleting leaves."""

from dataclasses import dataclass


@dataclass
class ExportView:
    name: str
    export: str
