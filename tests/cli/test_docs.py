import ast
import re
from pathlib import Path

import typer

from ghsync_cli.main import app
from ghsync_core.settings import Settings

ROOT = Path(__file__).parents[2]
CODE = re.compile(r"[A-Z][A-Z_]{3,}[A-Z]")
CODED = {"Failure", "NotSent", "AccountStopped", "SignInNeeded", "AnotherPerson", "__init__"}


def page(name):
    return (ROOT / "docs" / name).read_text()


def reason_codes(path):
    """Codes given to an error, texts that start with one, and Google's codes that we act on."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in CODED:
            texts = (each.value for each in node.args if isinstance(each, ast.Constant))
            yield from filter(CODE.fullmatch, map(str, texts))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            code, colon, _ = node.value.partition(": ")
            if CODE.fullmatch(code) and (colon or path.name == "refusals.py"):
                yield code


def test_every_reason_code_has_its_remedy():
    sources = [*ROOT.glob("ghsync_core/**/*.py"), ROOT / "ghsync_cli/consent.py"]
    codes = {code for path in sources for code in reason_codes(path)}
    assert {"TIMEOUT", "OUTAGE", "SERVICE_DISABLED", "WRONG_KEY"} <= codes
    assert codes - set(re.findall(r"`(\w+)`", page("troubleshooting.md"))) == set()


def test_every_command_and_option_is_in_the_manual():
    manual = page("commands.md")
    for name, command in typer.main.get_command(app).commands.items():
        usage = " ".join(re.findall(rf"`ghsync {name}\b[^`]*`", manual))
        options = {each.opts[0] for each in command.params if each.opts[0].startswith("--")}
        assert usage, name
        assert options - set(re.findall(r"--[\w-]+", usage)) == set(), name


def test_every_setting_is_in_the_manual():
    documented = set(re.findall(r"^\| `GHSYNC_(\w+)`", page("settings.md"), re.MULTILINE))
    assert documented == {name.upper() for name in Settings.model_fields}
