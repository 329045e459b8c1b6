"""What the server must do differently from Streamlit's defaults, where no setting does it."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from threadpoolctl import threadpool_limits

TIDY_EVERY = 20  # seconds


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    keep_uploads_in_memory()
    never_look_up_own_address()
    tidying = asyncio.create_task(_forget_departed_visitors())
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


async def _forget_departed_visitors() -> None:
    """Streamlit drops an expired session, and its upload, only when it next lists the sessions."""
    sessions = 0
    while True:
        await asyncio.sleep(TIDY_EVERY)
        before, sessions = sessions, len(runtime.get_instance()._session_mgr.list_sessions())
        if sessions < before:
            gc.collect()
