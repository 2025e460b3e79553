"""A real `ghsync up` or `ghsync demo`, watched through GraphQL and the process table."""

import socket
import subprocess
import time
from contextlib import suppress

import httpx
import psutil

from ghsync_cli.stack.ui import Ui

PATIENCE = 240
PARTITIONS = """query ($key: AssetKeyInput!) { assetNodeOrError(assetKey: $key) { ... on AssetNode {
    assetPartitionStatuses { ... on TimePartitionStatuses { ranges { status startKey endKey } } }
    } } }"""
RUNS = """query ($job: String!) { runsOrError(filter: {pipelineName: $job}) {
    ... on Runs { results { id status tags { key value } } } } }"""
LAUNCH = """mutation ($run: ExecutionParams!) { launchRun(executionParams: $run) {
    __typename ... on LaunchRunSuccess { run { id } } } }"""
EVENTS = """query ($id: ID!) { runOrError(runId: $id) { ... on Run { status
    eventConnection { events { ... on MessageEvent { message }
                               ... on ExecutionStepFailureEvent { error { message } } } } } } }"""


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(httpx.HTTPError):
            if result := condition():
                return result
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.5)


class Stack:
    def __init__(self, rig):
        self.rig, self.process = rig, None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.ui = Ui(*free.getsockname())

    def start(self, *arguments, **options):
        output = self.rig.home.parent / "output.txt"
        with output.open("w") as file:
            self.process = self.rig.start(
                *arguments,
                *("--port", self.ui.port),
                **{"stdin": subprocess.DEVNULL, "stdout": file, "stderr": None} | options,
            )
        eventually(lambda: self.ui.url in output.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None
        return output.read_text()

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def children(self, word=""):
        found = []
        for each in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                found += [each] if word in " ".join(each.cmdline()) else []
        return found

    def partitions(self, stream, account="me"):
        """Runs of days as (status, first, last), or None if there is no such asset."""
        node = self.ui.ask(PARTITIONS, key={"path": [account, stream]})["assetNodeOrError"]
        if not node:
            return None
        return [tuple(each.values()) for each in node["assetPartitionStatuses"]["ranges"]]

    def runs(self, job):
        return self.ui.ask(RUNS, job=job)["runsOrError"]["results"]

    def reload(self, streams, first, last):
        """Gives the ended run's status and events."""
        selector = {
            "repositoryLocationName": "ghsync",
            "repositoryName": "__repository__",
            "jobName": "__ASSET_JOB",
            "assetSelection": [{"path": ["me", stream]} for stream in streams],
        }
        tags = [
            {"key": f"dagster/asset_partition_range_{edge}", "value": str(day)}
            for edge, day in (("start", first), ("end", last))
        ]
        run = {"selector": selector, "executionMetadata": {"tags": tags}}
        run_id = self.ui.ask(LAUNCH, run=run)["launchRun"]["run"]["id"]
        eventually(lambda: self.run(run_id)["status"] in {"SUCCESS", "FAILURE"})
        return self.run(run_id)

    def run(self, run_id):
        return self.ui.ask(EVENTS, id=run_id)["runOrError"]


def all_ended(processes):
    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return all(map(has_ended, processes))
