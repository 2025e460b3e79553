"""`ghsync doctor`."""

from typing import Annotated

import typer

from ghsync_cli.context import AccountOption, out


def doctor(
    probe: Annotated[
        bool, typer.Option("--probe", help="Also make one small request for each stream.")
    ] = False,
    account: AccountOption = None,
) -> None:
    """Check the installation, and say how to mend what is wrong.

    The probe prints only statuses, reason codes, timings, rate-limit headers and the names of
    unknown fields, so its output is safe to put in a bug report.
    """
    from ghsync_cli.diagnosis.examination import examine
    from ghsync_cli.display.text import counted

    faults = []
    for finding in examine(account, probe=probe):
        finding.print()
        if finding.exit_status:
            faults.append(finding)
    out.print(f"\nFound {counted(len(faults), 'fault')}." if faults else "\nFound no fault.")
    if faults:
        raise typer.Exit(faults[0].exit_status)  # later faults tend to follow from the first
