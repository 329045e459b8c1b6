"""A visitor who speaks Streamlit's protocol with no browser, so that 30 fit beside the server."""

import time
from contextlib import ExitStack

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

PATIENCE = 120  # seconds


class Visitor:
    def __init__(self, url):
        self.url, self.page, self.elements, self.errors = url, "", [], []
        self.connections = ExitStack()
        self.http = self.connections.enter_context(requests.Session())
        # A browser retries when the server closes an idle connection under it. requests does not.
        self.http.headers["Connection"] = "close"
        self.http.trust_env = False
        self.http.get(f"{url}/_stcore/health", timeout=PATIENCE)
        address = f"{url.replace('http', 'ws')}/_stcore/stream"
        socket = connect(address, max_size=None, proxy=None, open_timeout=PATIENCE)
        self.socket = self.connections.enter_context(socket)

    def open(self, page, query=""):
        self.page = page
        self.run(query=query)

    def set_k(self, k):
        self.run(WidgetState(id=self.widget("number_input", "K").id, double_value=k))

    def upload(self, name, content):
        request = BackMsg()
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name)
        self.socket.send(request.SerializeToString())
        while not (message := self.receive()).HasField("file_urls_response"):
            pass
        urls = message.file_urls_response.file_urls[0]
        self.http.put(
            self.url + urls.upload_url,
            files={"file": (name, content)},
            headers={"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]},
            timeout=PATIENCE,
        ).raise_for_status()
        state = WidgetState(id=self.widget("file_uploader", "Upload").id)
        files = state.file_uploader_state_value.uploaded_file_info
        files.add(name=name, size=len(content), file_id=urls.file_id, file_urls=urls)
        self.run(state)
        assert any(name.removesuffix(".csv") in one.markdown.body for one in self.elements)

    def run(self, *widgets, query=""):
        """Ask for the page, and take it in to its end."""
        self.ask(*widgets, query=query)
        self.elements = []
        while True:
            message = self.receive()
            if message.HasField("new_session"):
                self.session = message.new_session.initialize.session_id
            element = message.delta.new_element
            self.elements.append(element)
            if element.HasField("exception") or element.alert.format == element.alert.ERROR:
                self.errors.append(str(element))
            is_over = message.WhichOneof("type") == "script_finished"
            if is_over and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    def ask(self, *widgets, query=""):
        message = BackMsg()
        message.rerun_script.page_name = self.page
        message.rerun_script.query_string = query
        message.rerun_script.widget_states.widgets.extend(widgets)
        self.socket.send(message.SerializeToString())

    def receive(self):
        return ForwardMsg.FromString(self.socket.recv(PATIENCE))

    def widget(self, kind, label):
        widgets = (getattr(element, kind) for element in self.elements)
        return next(widget for widget in widgets if widget.label.startswith(label))

    def timed(self, action, *arguments):
        began = time.perf_counter()
        getattr(self, action)(*arguments)
        return time.perf_counter() - began

    def leave(self):
        self.connections.close()
