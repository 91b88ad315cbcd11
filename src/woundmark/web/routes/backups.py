"""Taking a campaign away, and putting one back."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.responses import Response

from woundmark.campaign import Campaign
from woundmark.errors import BadInput, StorageError, WoundmarkError
from woundmark.web.guards import GM, Visit, route

BACKUP_BYTES = 500_000_000


@route("GET", "/backup", GM)
async def backup(visit: Visit) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="backup.woundmark"'}
    return Response(
        await visit.table.campaign.run(Campaign.backup), headers=headers, media_type="application/vnd.sqlite3"
    )


@route("POST", "/restore", GM, body=BACKUP_BYTES)
async def restore(visit: Visit) -> dict[str, Any]:
    async with visit.form(max_files=1) as form:
        upload = form.get("backup")
        if not (isinstance(upload, UploadFile) and upload.filename):
            raise BadInput("Choose the backup to restore.")
        with tempfile.TemporaryDirectory(prefix="woundmark-") as folder:
            await run_in_threadpool(_save, upload, path := Path(folder, "backup.woundmark"))
            try:
                kept = await visit.table.restore(path, visit.headers.get("idempotency-key"))
            except WoundmarkError as error:
                raise type(error)(str(error).replace(str(path), upload.filename)) from None
    aside = f" The campaign that it replaced is kept in {kept}." if kept else ""
    return {"text": f"Restored {upload.filename}.{aside}", "kept": kept and str(kept), "lasting": True}


def _save(upload: UploadFile, path: Path) -> None:
    try:
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
    except OSError as error:
        raise StorageError(f"Cannot receive {upload.filename}: {error.strerror}.") from None
