import logging
import re
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.monitoring import logs
from bot.settings import Settings, SettingsError, load_settings, near_misses
from bot.settings.files import read_text
from tests.command import environment
from tests.rig import ROOT

CLEAN = "# Jürgen’s bot – für die Küche\nTELEGRAM_BOT_TOKEN=12:abc\nALLOWED_USERS=7,8\nOPENAI_MODEL=café\n"


@pytest.fixture
def load(tmp_path):
    def load(saved=b"", **variables):
        (tmp_path / ".env").write_bytes(saved)
        with environment(tmp_path, variables):
            return load_settings()

    return load


SAVED = {
    "clean": CLEAN.encode(),
    "BOM": CLEAN.partition("\n")[2].encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "quotes": re.sub("=(.*)", r'="\1"', CLEAN).encode(),
    "padded quotes": re.sub("=(.*)", r"=' \1 '", CLEAN).encode(),
    "spaces": CLEAN.replace("=", " = ").replace(",", " , ").replace("\n", "  \n  ").encode(),
    "lower case": CLEAN.lower().encode(),
    "export": re.sub("(?m)^(?=[A-Z])", "export ", CLEAN).encode(),
    "comments after values": CLEAN.replace("\n", " # why\n").encode(),
    "other programs' settings": (CLEAN + "POSTGRES_PASSWORD=x\n_env_file=y\n").encode(),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_env_reads_the_same_however_it_was_saved(load, saved):
    settings = load(saved)
    assert settings.telegram_bot_token.get_secret_value() == "12:abc"
    assert (settings.owners, settings.openai_model) == ({7, 8}, "café")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=40))
def test_utf8_is_never_taken_for_another_encoding(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "any.env"
    file.write_bytes(f"NAME={text}".encode())
    assert read_text(file) == f"NAME={text}"


@pytest.mark.parametrize("blank", ["", " ", '""', " # to do"])
def test_empty_means_unset(load, blank):
    names = [name.upper() for name in Settings.model_fields]
    assert load("".join(f"{name}={blank}\n" for name in names).encode()) == load()
    assert load(**dict.fromkeys(names, " ")) == load()


@pytest.mark.parametrize(
    ("variables", "steps"), [({"MAX_STEPS": 3}, 3), ({"max_steps": 3}, 3), ({"MAX_STEPS": ""}, 2)]
)
def test_the_environment_comes_before_env(load, variables, steps):
    assert load(b"MAX_STEPS=2", **variables).max_steps == steps


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"A=1\n\x81\x8d\x00\xff\x9d", "Cannot read .env as text"),
        (b"A=1\n\n\nALLOWED_USERS: 7\n", "Cannot read line 4 of .env"),
        (b'OPENAI_API_KEY="hush\n', "Cannot read line 1 of .env"),
        (b"# my token\n12:hush\n", "Cannot read line 2 of .env"),
        (b"#" * (2**20 + 1), "over 1 MB"),
    ],
    ids=["binary", "colon", "open quote", "bare token", "huge"],
)
def test_an_unreadable_env_is_not_ignored(load, saved, message):
    with pytest.raises(SettingsError, match=message) as raised:
        load(saved)
    assert "hush" not in str(raised.value)


ANY_TEXT = {"openai_model", "task_model", "transcription_model", "fetch_allowed_hosts"}


@pytest.mark.parametrize("name", [name.upper() for name in Settings.model_fields if name not in ANY_TEXT])
@pytest.mark.parametrize("value", ["hush hush", "[hush:hush x"])
def test_a_bad_setting_is_named_in_one_line_without_its_value(load, name, value):
    with pytest.raises(SettingsError) as raised:
        load(**{name: value})
    assert re.fullmatch(f"Bad setting {name}: .+", str(raised.value))
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize(
    "line",
    [
        "DAILY_TOKENS=2,5",
        "OPENAI_BASE_URL=https://me:word@models.example/v1",
        "DATABASE_URL=postgresql://me:p@ss@db/bot",
        "TICK_SECONDS=0",
        "SEND_RATE=nan",
        "SCHEDULE_KINDS=,",
        "MONITOR_LISTEN=70000",
        "DATABASE_URL=sqlite://",
        "DATABASE_URL=sqlite://data/bot.db",
    ],
)
def test_values_that_could_not_work_are_refused(load, line):
    with pytest.raises(SettingsError, match=line.partition("=")[0]):
        load(line.encode())


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("monitor_listen", "9090", ("127.0.0.1", 9090)),
        ("monitor_listen", "[::1]:9090", ("::1", 9090)),
        ("schedule_kinds", "All", {"at", "every", "cron"}),
        ("schedule_kinds", "AT; cron", {"at", "cron"}),
        ("openai_api", "Chat", "chat"),
        ("daily_tokens", "2,500,000", 2_500_000),
        ("fetch_allowed_hosts", "NAS, http://nas:8123/", {"nas", "nas:8123"}),
        ("database_url", "sqlite:///~nobody-here/bot.db", "sqlite:///~nobody-here/bot.db"),
        ("database_url", "postgres://me:pw@db/bot", "postgresql://me:pw@db/bot"),
    ],
)
def test_values_are_read_as_people_type_them(load, name, typed, value):
    assert getattr(load(**{name.upper(): typed}), name) == value


def test_the_prompt_file_is_checked_at_the_start(load, tmp_path):
    (tmp_path / "prompt.txt").write_bytes("Sei höflich.\r\n".encode("utf-16"))
    assert load(SYSTEM_PROMPT_PATH=tmp_path / "prompt.txt").persona == "Sei höflich."
    (tmp_path / "prompt.txt").write_bytes(b"\x81\x00")
    with pytest.raises(SettingsError, match="SYSTEM_PROMPT_PATH"):
        load(SYSTEM_PROMPT_PATH="prompt.txt")


def test_the_servers_file_may_be_in_the_home_folder_and_take_its_secrets_from_env(load, tmp_path):
    servers = '{"mcpServers": {"a": {"command": "a", "env": {"KEY": "${HOME_KEY}"}}}}'
    (tmp_path / "mcp.json").write_text(servers, "utf-16")
    with environment(tmp_path, {}):
        settings = load(b"MCP_CONFIG=~/mcp.json\nHOME_KEY=sesame", HOME=tmp_path)
        assert settings.mcp_servers["a"].env == {"KEY": "sesame"}
        assert "sesame" in settings.secrets


def test_the_example_and_the_manual_list_every_setting():
    names = sorted(name.upper() for name in Settings.model_fields)
    assert sorted(re.findall(r"(?m)^(?:# )?([A-Z_]+)=", (ROOT / ".env.example").read_text())) == names
    assert (
        sorted(re.findall(r"(?m)^\| `([A-Z_]+)` \|", (ROOT / "docs/configuration.md").read_text())) == names
    )


def test_the_example_changes_nothing_even_uncommented(load):
    example = (ROOT / ".env.example").read_bytes()
    assert load(example) == load(re.sub(rb"(?m)^# (?=[A-Z_]+=)", b"", example)) == load()


def logged(secrets, message, *arguments, error=None):
    record = logging.LogRecord("bot.x", logging.ERROR, "", 0, message, arguments, error)
    return logs.OneLine(secrets).format(record).partition(" ")[2]


def test_logs_hide_every_secret(load):
    settings = load(
        TELEGRAM_BOT_TOKEN="12:token",
        OPENAI_API_KEY="sk-the-key",
        TELEGRAM_PROXY_URL="socks5://me:proxy-word@localhost:1080",
        DATABASE_URL="postgresql://me:pass%40word@db/bot",
    )
    line = logged(settings.secrets, "%s", "12:token 12%3Atoken sk-the-key proxy-word pass@word pass%40word")
    assert line == "ERROR bot.x:" + " [secret]" * 6


@pytest.mark.parametrize("end", ["\n", "\r", "\u2028"])
def test_a_log_entry_is_one_line_that_places_an_error_without_quoting_it(end):
    try:
        int("my diary")
    except ValueError:
        line = logged([], f"it \x1b[2Jfailed{end}my diary", error=sys.exc_info())
    assert re.fullmatch(r"ERROR bot.x: it \?\[2Jfailed \(ValueError at .*test_settings.py:\d+\)", line)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("DATABASE_URI", "DATABASE_URL"),
        ("daily_token", "DAILY_TOKENS"),
        ("BOT_TOKEN", "TELEGRAM_BOT_TOKEN"),
        ("TIMEZONE", "DEFAULT_TIMEZONE"),
        ("OPENAI_API_BASE", "OPENAI_BASE_URL"),
        ("DB_URI", "DATABASE_URL"),
        ("POSTGRES_PASSWORD", None),
        ("POSTGRES_USER", None),
        ("POSTGRES_DB", None),
        ("COMPOSE_PROJECT_NAME", None),
    ],
)
def test_a_near_miss_is_named_until_the_setting_is_set(tmp_path, monkeypatch, name, meant):
    monkeypatch.setattr("os.environ", {})
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text(f"{name}=hush\n")
    named = [f"{name.upper()} is not a setting, and is ignored. Did you mean {meant}?"]
    assert near_misses() == (named if meant else [])
    (tmp_path / ".env").write_text(f"{name}=hush\n{meant}=1\n")
    assert near_misses() == []
