"""Start the Streamlit app, for this computer alone or for a room."""

import argparse
import runpy
import sys
from pathlib import Path

NO_LOGIN = (
    "Serving a room. There is no login and no encryption: anyone who can reach {address} can "
    "use the app, and uploads cross the network in the clear. Use a network that you trust."
)


def serve(arguments: list[str]) -> int:
    """Run the app until it is stopped. Flags other than --room are Streamlit's own."""
    parser = argparse.ArgumentParser(
        prog="kmeans-lab app",
        description="Open K-Means Lab in the browser.",
        epilog="Any other flag, such as --server.port 8600, goes to `streamlit run`.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--room",
        metavar="ADDRESS",
        help="let others in, with no login, at this computer's address on the network",
    )
    own, flags = parser.parse_known_args(arguments)
    if own.room in ("0.0.0.0", "::"):
        parser.error("--room needs the address that visitors will type, such as 192.168.1.20.")
    if own.room:
        print(NO_LOGIN.format(address=own.room), file=sys.stderr)
        flags = ["--server.address", own.room, "--server.allowedHosts", own.room, *flags]
    sys.argv = ["streamlit", "run", str(app_script()), *flags]
    runpy.run_module("streamlit", run_name="__main__")
    return 0


def app_script() -> Path:
    """A wheel carries the app inside the package; a checkout has it beside the package."""
    packaged = Path(__file__).parents[1] / "_app" / "app.py"
    return packaged if packaged.exists() else Path(__file__).parents[2] / "app.py"
