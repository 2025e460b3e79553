import json

import pytest

from ghsync_core.errors import UsageError
from ghsync_core.signin.files import Grant, OAuthClient, read_authorized_user, read_client_secret

CLIENT = {"client_id": "1.apps", "client_secret": "hush-Secret"}
USER = {**CLIENT, "refresh_token": "1//hush-Token", "type": "authorized_user"}


@pytest.fixture
def save(tmp_path):
    def save(content):
        path = tmp_path / "file.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return save


def test_addresses_default_to_google_and_secrets_stay_out_of_repr(save):
    grant = read_authorized_user(save(USER))
    client = read_client_secret(save({"installed": CLIENT}))
    assert grant.token_uri == client.token_uri == "https://oauth2.googleapis.com/token"
    assert client.auth_uri.startswith("https://accounts.google.com/")
    assert "hush" not in repr((grant, client))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_saved_by_hand_or_on_windows_read_the_same(save, encoding):
    def on_windows(fields):
        return save(json.dumps(fields, indent=2).replace("\n", " \r\n").encode(encoding))

    local = "http://127.0.0.1:8/token"
    client = {" Client_ID": "1.apps ", "CLIENT_SECRET": " hush-Secret\n", "tokenUri": local}
    assert read_authorized_user(on_windows({**client, "Refresh Token": "1//T"})) == Grant(
        "1.apps", "hush-Secret", "1//T", local
    )
    assert read_client_secret(on_windows({"Installed": client})) == OAuthClient(
        "1.apps", "hush-Secret", token_uri=local
    )


def refusal(read, path):
    with pytest.raises(UsageError) as error:
        read(path)
    assert str(path) in str(error.value)
    assert "hush" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize("read", [read_authorized_user, read_client_secret])
@pytest.mark.parametrize(
    ("content", "mistake"),
    [
        ({"web": CLIENT}, "Web application"),
        ({"type": "service_account", "private_key": "hush"}, "service account"),
        (b"hush-Secret", "not JSON"),
        (b"\x89PNG hush", "not JSON"),
        (b"[" * 60_000, "not JSON"),
        (b"\r\n", "is empty"),
        ([USER], "JSON object"),
        (b" " * 70_000, "too large"),
        ({**USER, "Client_Secret": "hush-other"}, "two different values"),
    ],
    ids=["web", "service", "text", "binary", "deep", "empty", "list", "large", "twice"],
)
def test_wrong_kind_of_file_is_named_with_a_remedy(save, read, content, mistake):
    message = refusal(read, save(content))
    assert mistake in message
    assert "--client-secret" in message


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_authorized_user, {"installed": CLIENT}, "Pass it to --client-secret"),
        (read_authorized_user, CLIENT, "has no refresh_token"),
        (read_authorized_user, {**USER, "client_id": 1}, "client_id that is not text"),
        (read_authorized_user, {**USER, "refresh_token": "hush\nx"}, "inside its refresh_token"),
        (read_authorized_user, {**USER, "token_uri": "http://example.com/hush"}, "https://"),
        (read_client_secret, USER, "Pass it to --credentials"),
        (read_client_secret, CLIENT, "not a Desktop client"),
        (read_client_secret, {"installed": {"client_id": "1"}}, "has no client_secret"),
        (read_client_secret, {"installed": {**CLIENT, "auth_uri": "file:///hush"}}, "https://"),
    ],
)
def test_mistake_in_a_file_is_named(save, read, content, message):
    assert message in refusal(read, save(content))


def test_missing_file_and_folder_are_named(tmp_path):
    assert "No such file" in refusal(read_authorized_user, tmp_path / "absent.json")
    assert "Is a directory" in refusal(read_client_secret, tmp_path)
