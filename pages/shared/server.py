"""What the server must do differently from Streamlit's defaults, where no setting does it."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import pyarrow
import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime.state import SessionState
from threadpoolctl import threadpool_limits

TIDY_EVERY = 5  # seconds


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    keep_uploads_in_memory()
    never_look_up_own_address()
    tidying = asyncio.create_task(_keep_tidy())
    # NumPy's threads wait on each other whenever a visitor or the browser has one of the cores.
    with threadpool_limits(1):
        yield
    tidying.cancel()


def keep_uploads_in_memory() -> None:
    """Starlette would spool an upload of over 1 MB to a temporary file. Zero means never."""
    MultiPartParser.spool_max_size = 0


def never_look_up_own_address() -> None:
    """Streamlit would ask the internet for it whenever another site tries to connect."""
    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


async def _keep_tidy() -> None:
    sessions: Any = runtime.get_instance()._session_mgr
    while True:
        await asyncio.sleep(TIDY_EVERY)
        forget_departed_visitors(sessions._session_storage)


def forget_departed_visitors(storage: Any) -> None:
    """Streamlit would keep an expired session, and its upload, until the next visitor leaves."""
    departed = storage._cache.expire()
    for _, visitor in departed:
        visitor.session.shutdown()
        # The server's own loop holds on to the last session that it served, so empty it too.
        visitor.session._session_state = SessionState()
        visitor.session._fragment_storage.clear()
    if departed:
        _hand_back_memory()


def _hand_back_memory() -> None:
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory until it is asked
        ctypes.CDLL(None).malloc_trim(0)
