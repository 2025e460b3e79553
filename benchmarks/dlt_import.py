"""The same import with dlt's `rest_api` source: merge, with CSV loading."""

import os
import sys

os.environ["RUNTIME__DLTHUB_TELEMETRY"] = "false"

import dlt
from dlt.sources.rest_api import rest_api_source


def main(api_url, first, end, folder):
    member = "heart_rate.sample_time.physical_time"
    endpoint = {
        "path": "dataTypes/heart-rate/dataPoints",
        "params": {
            "filter": f'{member} >= "{first}T00:00:00Z" AND {member} < "{end}T00:00:00Z"',
            "pageSize": 10_000,
            "prettyPrint": "false",
        },
        "data_selector": "dataPoints",
        "paginator": {
            "type": "cursor",
            "cursor_path": "nextPageToken",
            "cursor_param": "pageToken",
        },
    }
    resource = {
        "name": "heart_rate",
        "endpoint": endpoint,
        "write_disposition": "merge",
        "primary_key": ["heart_rate__sample_time__physical_time", "data_source__platform"],
    }
    auth = {"type": "bearer", "token": os.environ["ACCESS_TOKEN"]}
    client = {"base_url": f"{api_url}/v4/users/me/", "auth": auth}
    destination = dlt.destinations.postgres(
        os.environ["GHSYNC_DATABASE_URL"].replace("@/", "@localhost/")
    )
    pipeline = dlt.pipeline(
        "bench", pipelines_dir=folder, destination=destination, dataset_name="dlt"
    )
    pipeline.run(
        rest_api_source({"client": client, "resources": [resource]}), loader_file_format="csv"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
