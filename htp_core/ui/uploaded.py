"""Uploaders whose limit the server holds too. Streamlit leaves a single uploader's limit to the browser."""

from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from htp_core import limits
from htp_core.errors import InputError
from htp_core.phrases import shortened


def checked(upload: UploadedFile, megabytes: int) -> UploadedFile:
    """Call it on each upload before it is read. One that is too large is dropped."""
    if upload.size > megabytes * limits.MEGABYTE:
        release(upload)
        raise InputError(f"{shortened(upload.name, 60)} is larger than the limit of {megabytes} MB for an upload.")
    return upload


def release(upload: UploadedFile) -> None:
    """Streamlit would keep its bytes for as long as the tab is open."""
    if (context := get_script_run_ctx()) and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)
