"""The JSON of a restored backup."""

from dataclasses import dataclass

from sunderkit.scenes import RestoredBackup, RestoredItem


@dataclass
class RestoredBackupView:
    campaigns: list[RestoredItem]
    scenes: list[RestoredItem]
    summary: str  # What came in, what was renamed, and what was there already.


def restored_backup_view(restored: RestoredBackup) -> RestoredBackupView:
    return RestoredBackupView([*restored.campaigns], [*restored.scenes], " ".join(restored.lines))
