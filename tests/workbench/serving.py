"""A workbench of our own, as a process, on a free port."""

import http.client
import json
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

from tests.cli.running import start

JSON = {"Content-Type": "application/json"}


class Server:
    def __init__(self, work, *flags):
        self.work, self.flags = work, flags
        self.start(0)

    def start(self, port):
        arguments = ("serve", "--no-browser", "--port", port, "--work", self.work, *self.flags)
        self.process = start(*arguments, stderr=subprocess.STDOUT)
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def stop(self):
        """Its exit status, and all that it printed after its address."""
        self.process.terminate()
        printed, _ = self.process.communicate(timeout=60)
        return self.process.returncode, printed

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def request(self, method, path, body=None, headers=JSON):
        with self.connect() as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def ask(self, job, **request):
        """The job's last message."""
        return json.loads(self.request("POST", f"/jobs/{job}", json.dumps(request))[1].splitlines()[-1])
