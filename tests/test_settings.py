import os
from datetime import date
from pathlib import Path

import pytest
from cryptography.fernet import Fernet

from ghsync_core.catalogue import STREAMS
from ghsync_core.errors import UsageError
from ghsync_core.settings import Settings, load_settings, require_safe_url


@pytest.fixture
def load(tmp_path, monkeypatch):
    for variable in [name for name in os.environ if name.startswith("GHSYNC_")]:
        monkeypatch.delenv(variable)

    def load(config=b"", **variables):
        (tmp_path / "config.toml").write_bytes(config)
        for name, value in {"HOME": str(tmp_path), **variables}.items():
            monkeypatch.setenv(f"GHSYNC_{name}", value)
        return load_settings()

    return load


def test_nothing_set_means_every_stream_and_the_private_database(load, tmp_path):
    settings = load()
    assert settings == Settings(home=tmp_path)
    assert (settings.streams, settings.database_url) == (tuple(STREAMS), None)


def test_environment_wins_over_the_file_unless_it_is_empty(load):
    settings = load(b"recent_days = 9\nui_port = 4000", RECENT_DAYS=" 3\r", UI_PORT="")
    assert (settings.recent_days, settings.ui_port) == (3, 4000)


def test_settings_built_directly_ignore_the_environment(load, tmp_path):
    load(RECENT_DAYS="3")
    assert Settings(home=tmp_path).recent_days == 7


def test_relative_home_becomes_absolute(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load(HOME="data").home == tmp_path / "data"


def test_file_saved_on_windows_reads_the_same(load):
    settings = load(
        b"\xef\xbb\xbf GHSYNC_History_Floor = 2019-03-31 \r\n"
        b'Streams = " Steps_Raw , steps_daily, steps_raw,"\r\n'
        b'api-url = "http://127.0.0.1:8/ "\r\nlog_level = "info"\r\n'
    )
    assert settings.history_floor == date(2019, 3, 31)
    assert settings.streams == ("steps_raw", "steps_daily")
    assert (settings.api_url, settings.log_level) == ("http://127.0.0.1:8", "INFO")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (b"recent_day = 3", "'recent_day'.*did you mean recent_days"),
        (b"recent_days = 3\nRECENT_DAYS = 4", "recent_days is set twice"),
        (b"recent_days = 3\nrecent_days = 4\n", "line 2.*each key once"),
        (b'history_floor = "01/02/2020"', "history_floor in .*YYYY-MM-DD"),
        (b"history_floor = 0", "history_floor in .*YYYY-MM-DD"),
        (b"requests_per_second = true", "requests_per_second in .*a number"),
        (b"streams = []", "names no stream"),
        (b"[ghsync]\nrecent_days = 3", r"section \[ghsync\]"),
        (b'home = "/elsewhere"', "Set GHSYNC_HOME"),
        ("recent_days = 3".encode("utf-16"), "as UTF-8"),
    ],
)
def test_mistake_in_the_file_is_named(load, config, message):
    with pytest.raises(UsageError, match=message):
        load(config)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("RECENT_DAYS", "1", "2"),
        ("REQUESTS_PER_SECOND", "0", "greater than 0"),
        ("REQUESTS_PER_SECOND", "inf", "finite"),
        ("REQUEST_TIMEOUT", "nan", ""),
        ("HISTORY_FLOOR", "2021-02-30", "date"),
        ("API_URL", "http://example.com", "https"),
        ("STREAMS", "heartrate_raw", "did you mean heart_rate_raw"),
        ("RECENT_DAY", "3", "Did you mean GHSYNC_RECENT_DAYS"),
    ],
)
def test_mistake_in_the_environment_is_named(load, name, value, message):
    with pytest.raises(UsageError, match=f"GHSYNC_{name}.*{message}"):
        load(**{name: value})


def test_unrelated_variable_only_warns(load, tmp_path, caplog):
    assert load(SERVICE_HOST="x") == Settings(home=tmp_path)
    assert "GHSYNC_SERVICE_HOST" in caplog.text


def test_secrets_stay_out_of_repr_and_errors(load):
    key = Fernet.generate_key().decode()
    settings = load(DATABASE_URL="postgres://u:hush@h/d", NOTIFY_URL="json://hush", SECRET_KEY=key)
    assert settings.database_url == "postgresql://u:hush@h/d"
    assert "hush" not in repr(settings)
    assert key not in repr(settings)
    with pytest.raises(UsageError, match=r"(?s)DATABASE_URL.*SECRET_KEY") as refusal:
        load(DATABASE_URL="mysql://u:hush@h/d", SECRET_KEY="hush")
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize("url", ["https://example.com/x", "http://localhost:1", "http://[::1]:1"])
def test_https_and_loopback_are_safe(url):
    assert require_safe_url(url, "token_uri") == url


@pytest.mark.parametrize(
    "url",
    [
        "http://127.0.0.1.example.com",
        "http://localhost@example.com",
        "http://192.0.2.1",
        "https://example.com:port",
        "https://example.com\n",
        "https://",
        "example.com",
    ],
)
def test_other_addresses_are_refused(url):
    with pytest.raises(UsageError, match="token_uri must be an https"):
        require_safe_url(url, "token_uri")


def test_manual_lists_every_setting():
    manual = (Path(__file__).parents[1] / "docs/settings.md").read_text()
    assert [name for name in Settings.model_fields if f"GHSYNC_{name.upper()}" not in manual] == []
