"""The backup of every scene and campaign, and its restore."""

import sys
from functools import partial
from typing import Annotated

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from sunderkit.scenes.storage.backup import BACKUP, todays_file_name
from sunderkit.scenes.storage.intake import ExportIntake
from sunderkit.views.backup import RestoredBackupView, restored_backup_view
from sunderkit.web.routes.dependencies import FILE_BODY, RequestId, Store, TheLanes, attachment
from sunderkit.web.routing import Depends, Router

router = Router(prefix="/api/backup", tag="Backup")


async def _backup_upload(request: Request) -> bytes:
    length = request.headers.get("content-length", "")
    intake = ExportIntake(int(length) if length.isdecimal() else 0, BACKUP)
    async for piece in request.stream():
        intake.add(piece)
    return intake.whole()


@router.get("")
def back_up(store: Store) -> Response:
    """One file with every campaign, and every scene with its history."""
    return attachment(store.backup(), todays_file_name(), "application/json")


# A backup has no limit on its size. None here would mean the application's own small one.
@router.post("", max_body_size=sys.maxsize, openapi_extra=FILE_BODY)
async def restore_backup(
    lanes: TheLanes,
    data: Annotated[bytes, Depends(_backup_upload)],
    store: Store,
    once: RequestId = None,
) -> RestoredBackupView:
    """Bring in all of a backup, or nothing. A clash comes in under a new name."""
    restore = partial(run_in_threadpool, store.restore_backup, data, request=once)
    return restored_backup_view(await lanes.run(restore))
