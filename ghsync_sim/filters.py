"""The filter language of list and reconcile, as strict as Google's."""

import re
from datetime import date, datetime
from typing import NamedTuple

from ghsync_sim.datatypes import TYPES, DataType
from ghsync_sim.messages import Refusal, detail, refuse
from ghsync_sim.shelf import Window
from ghsync_sim.times import FOREVER, micros

_CLAUSE = re.compile(r'\s*(\w+)\.([\w.]+)\s*(>=|<=|!=|<|>|=|:)\s*"([^"]*)"\s*')
_DATE, _TIME = r"\d{4}-\d\d-\d\d", r"T\d\d:\d\d:\d\d(\.\d{1,9})?"
_LITERALS = {
    "physical": rf"{_DATE}{_TIME}(Z|[+-]\d\d:\d\d)",
    "civil": f"{_DATE}({_TIME})?",
    "date": _DATE,
}
_PREFIXES = {datatype.snake for datatype in TYPES.values()}


class Bounds(NamedTuple):
    start: date | None = None
    end: date | None = None
    civil: bool = False

    @property
    def window(self) -> Window:
        start = micros(self.start) if self.start else -FOREVER
        return Window(start, micros(self.end) if self.end else FOREVER, self.civil)


def _refused(*causes: str) -> Refusal:
    reasons = [f"INVALID_DATA_POINT_FILTER_{cause}" for cause in causes]
    violations = [{"field": "filter", "description": reason} for reason in reasons]
    return refuse(
        400,
        f"Filter refused: {', '.join(reasons)}.",
        "INVALID_DATA_POINT_FILTER",
        detail("BadRequest", fieldViolations=violations),
        detailedReasons=",".join(reasons),
    )


def _clause_fault(datatype: DataType, prefix: str, member: str, operator: str) -> str | None:
    if prefix != datatype.snake:
        return "COLLECTION_MISMATCH" if prefix in _PREFIXES else "DATA_TYPE_RESTRICTION"
    if member not in datatype.filter_members:
        return "DATA_TYPE_MEMBER"
    if operator not in ((">=",) if datatype.kind == "ecg" else (">=", "<")):
        return "RESTRICTION_COMPARATOR"
    return None


def _literal(clock: str, text: str) -> date:
    refusal = _refused("TIMESTAMP_FORMAT" if clock == "physical" else "CIVIL_DATE_TIME_FORMAT")
    if not re.fullmatch(_LITERALS[clock], text):
        raise refusal
    try:
        return date.fromisoformat(text) if clock == "date" else datetime.fromisoformat(text)
    except ValueError:
        raise refusal from None


def check_order(bounds: Bounds) -> Bounds:
    if bounds.window.start >= bounds.window.end:
        raise refuse(400, "The range must end after it starts.", "INVALID_TIME_RANGE")
    return bounds


def parse_filter(datatype: DataType, text: str) -> Bounds:
    if not text.strip():
        return Bounds()
    if re.search(r"\bOR\b", text):
        raise _refused("EXPRESSION_STRUCTURE")
    matches = [_CLAUSE.fullmatch(clause) for clause in re.split(r"\sAND\s", text)]
    clauses = [match.groups() for match in matches if match]
    if len(clauses) < len(matches):
        raise _refused("SYNTAX")
    if faults := [fault for clause in clauses if (fault := _clause_fault(datatype, *clause[:3]))]:
        raise _refused(*faults)
    clock, *other_clocks = {datatype.filter_members[member] for _, member, _, _ in clauses}
    if other_clocks:
        raise _refused("MIXED_TIME_RESTRICTIONS")
    limits = {operator: _literal(clock, literal) for _, _, operator, literal in clauses}
    if len(limits) < len(clauses):
        raise _refused("EXPRESSION_STRUCTURE")
    return check_order(Bounds(limits.get(">="), limits.get("<"), clock == "civil"))
