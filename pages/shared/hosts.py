"""Under a host name that it does not allow, Streamlit would show a blank page. This says why."""

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

REFUSAL = """K-Means Lab is running here, but does not answer to the name in your address bar.

Ask whoever runs it for its address.

If you run it, start it with that name allowed:
    kmeans-lab app --server.allowedHosts NAME
"""


def _explaining(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "http" else Headers()
        # Only pages: a health check may well come under any name.
        if "text/html" in headers.get("accept", "") and not is_host_allowed(headers.get("host")):
            await PlainTextResponse(REFUSAL, 403)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return serve


MIDDLEWARE = [Middleware(_explaining)]
