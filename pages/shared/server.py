"""What the server must do differently from Streamlit's defaults, where no setting does it."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import pyarrow
import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from threadpoolctl import threadpool_limits

from pages.shared.session import STORE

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
    size = 0
    while True:
        await asyncio.sleep(TIDY_EVERY)
        before = max(size, STORE.size)
        STORE.tidy()
        if (size := STORE.size) < before:
            _hand_back_memory()


def _hand_back_memory() -> None:
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed memory until it is asked
        ctypes.CDLL(None).malloc_trim(0)
