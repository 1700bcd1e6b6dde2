"""One loopback address in front of changing servers, as a Service or a managed endpoint is."""

import contextlib
import select
import socket
import socketserver
import threading


class Forwarder(socketserver.ThreadingTCPServer):
    """A context manager. Each new connection goes to the port that `choose()` gives, and stays."""

    daemon_threads = True

    def __init__(self, choose):
        self.choose = choose
        super().__init__(("127.0.0.1", 0), None)
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, client, _address):
        address = ("127.0.0.1", self.choose())
        with contextlib.suppress(OSError), socket.create_connection(address) as server:
            while True:
                for source in select.select([client, server], [], [])[0]:
                    if not (data := source.recv(1 << 16)):
                        return
                    (server if source is client else client).sendall(data)
