"""What each of Google's error replies means, and what a person can do about it.

Only status and reason codes are passed on: a message from the server may quote anything.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

from pydantic import BaseModel, Field, ValidationError

from ghsync_core.errors import AccountStopped, CodedError, Failure, Kind, SignInNeeded
from ghsync_core.fetch.http import Reply

LOGIN = "run `ghsync login`"

_CODE = re.compile(r"[A-Z][A-Z0-9_]{2,79}")
_PLAIN_URL = re.compile(r"https://[a-z0-9.-]+/[a-z/]*")
_NEVER_ACCEPTED = {
    "INVALID_DATA_POINT_FILTER",
    "INVALID_TIME_RANGE",
    "UNSUPPORTED_DATA_TYPE_ACTION",
    "INVALID_PARENT_DATA_TYPE_COLLECTION",
    "INVALID_PAGE_SIZE",
    "INVALID_ROLLUP_WINDOW",
    "DATA_ACCESS_DENIED",
}
_STOPS = {
    "SERVICE_DISABLED": "the Google Health API is off in your Cloud project. Enable it at "
    "https://console.cloud.google.com/apis/library/health.googleapis.com; a new sign-in will "
    "not help",
    "API_PRIVATE_PREVIEW_ACCESS_DENIED": "Google has not admitted this project or person to the "
    "Google Health API. Check the project's audience in the Cloud console",
}
_SIGN_INS = {
    "DISALLOWED_OAUTH_SCOPES": "the grant also holds another API's scopes. Make an OAuth client "
    f"for ghsync alone, and {LOGIN} for a grant with health scopes only",
    "RESOURCE_PERMISSION_DENIED": "Google refuses this grant. Remove the app at "
    f"https://myaccount.google.com/connections, then {LOGIN} to connect again",
    "LEGACY_FITBIT_LOGIN": "the consent came from an old Fitbit login. Move it to a Google account "
    f"in the phone app, then {LOGIN}",
}


class _Detail(BaseModel):
    reason: str = ""
    metadata: dict[str, object] = {}
    retry_delay: object = Field(None, alias="retryDelay")


class _Error(BaseModel):
    message: str = ""
    status: str = ""
    details: list[_Detail] = []


class _Body(BaseModel):
    error: _Error


@dataclass(frozen=True, repr=False)
class Refusal:
    http_status: int
    status: str
    reasons: tuple[str, ...]
    metadata: dict[str, object]
    retry_delay: object

    @classmethod
    def read(cls, reply: Reply) -> "Refusal":
        error = _Error()
        with suppress(ValidationError, Failure):  # then the HTTP status is all that we know
            error = _Body.model_validate_json(reply.body()).error
        metadata = {k: v for detail in error.details for k, v in detail.metadata.items()}
        reasons = [detail.reason for detail in error.details]
        reasons += map(str.strip, str(metadata.get("detailedReasons")).split(","))
        if "UberMint" in error.message:
            reasons.insert(0, "LEGACY_FITBIT_LOGIN")
        delay = next((each.retry_delay for each in error.details if each.retry_delay), None)
        codes = tuple(dict.fromkeys(filter(_CODE.fullmatch, reasons)))[:5]
        return cls(reply.status, error.status, codes, metadata, delay)

    def error(self, *, account_wide: bool) -> CodedError:
        return self._about_account(account_wide) or self._about_request()

    def _about_account(self, account_wide: bool) -> AccountStopped | None:
        if self.http_status == 401:
            return SignInNeeded("UNAUTHENTICATED", f"Google refuses a fresh token; {LOGIN}")
        if self.http_status not in {400, 403}:
            return None
        for reason in self.reasons:
            if reason == "ACCOUNT_NOT_LINKED":
                url = str(self.metadata.get("redirect_uri"))
                where = (
                    url if _PLAIN_URL.fullmatch(url) else "https://fitbit.google.com/auth/signup"
                )
                return AccountStopped(
                    reason,
                    f"this Google account has no Google Health profile. Sign up at {where} or "
                    f"{LOGIN} with another account",
                )
            if reason in _STOPS:
                return AccountStopped(reason, _STOPS[reason])
            if reason in _SIGN_INS and account_wide:
                return SignInNeeded(reason, _SIGN_INS[reason])
        return None

    def _about_request(self) -> Failure:
        status, reasons = self.http_status, set(self.reasons)
        code = self.reasons[0] if self.reasons else f"HTTP_{status}"
        said = f"Google answered {' '.join([str(status), *self.reasons[1:]])}"
        if status in {504, 413} or "INVALID_ROLLUP_QUERY_DURATION" in reasons:
            cap = str(self.metadata.get("maxDurationDays"))
            days = int(cap) if re.fullmatch(r"[0-9]{1,4}", cap) else None
            return Failure(Kind.OVERSIZED, code, f"{said}; ghsync will ask for less", max_days=days)
        if not 400 <= status < 500 or status in {408, 409}:
            return Failure(Kind.PASSING, code, f"{said}; ghsync will try again")
        if "INVALID_PAGE_TOKEN" in reasons:
            return Failure(Kind.STALE_TOKEN, "INVALID_PAGE_TOKEN", "Google refused its page token")
        if reasons & {"MISSING_OAUTH_SCOPE", "ACCESS_TOKEN_SCOPE_INSUFFICIENT"}:
            detail = f"Google says that its scope is missing; {LOGIN} and tick every box"
            return Failure(Kind.NOT_GRANTED, "SCOPE_NOT_GRANTED", detail)
        # An HTML 404 is some other server's, and must not delete a record.
        if status == 404 and (self.status == "NOT_FOUND" or "RESOURCE_NOT_FOUND" in reasons):
            return Failure(Kind.GONE, code, "Google says that it does not exist")
        if reasons & _NEVER_ACCEPTED:
            remedy = "upgrade ghsync and run `ghsync retry`, or leave it out of GHSYNC_STREAMS"
            return Failure(Kind.REFUSED, code, f"{said} and will not serve this stream; {remedy}")
        return Failure(Kind.REJECTED, code, f"{said}; if it lasts, run `ghsync doctor --probe`")
