"""What the operator chose, from the environment or a `.env` file."""

import codecs
import difflib
import io
import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator

from bot.logs import LogFormat
from engine.core.errors import SetupError

__all__ = ["NEW_TOKEN", "Settings", "load_settings"]

log = logging.getLogger(__name__)

NEW_TOKEN = (
    "At https://discord.com/developers/applications, open your application, then Bot, then "
    "Reset Token. Put it in .env as DISCORD_TOKEN."
)
MAX_ENV_BYTES = 64 * 1024
_NAME = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)
_URL = re.compile(r"(?i)(https?)(://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d+)?(?:/[^\s?#]*)?)")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\ufeff"))
_QUOTES = ('""', "''", "“”", "‘’")


class Settings(BaseModel):
    """Each field's alias is the name that an operator sets."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, hide_input_in_errors=True)

    token: SecretStr | None = Field(default=None, alias="DISCORD_TOKEN")
    data_dir: Path = Field(
        default_factory=lambda: user_data_path("patrons-of-the-wood", appauthor=False),
        alias="WOOD_DATA_DIR",
    )
    council: str = Field(default="cpu", alias="WOOD_COUNCIL")
    observatory_host: str = Field(default="127.0.0.1", alias="WOOD_OBSERVATORY_HOST")
    observatory_port: int = Field(default=8420, alias="WOOD_OBSERVATORY_PORT")
    observatory_url: str | None = Field(default=None, alias="WOOD_OBSERVATORY_URL")
    monitor_host: str = Field(default="127.0.0.1", alias="WOOD_MONITOR_HOST")
    monitor_port: int = Field(default=8421, alias="WOOD_MONITOR_PORT")
    log_format: LogFormat = Field(default=LogFormat.TEXT, alias="WOOD_LOG_FORMAT")
    tools: str = Field(default="", alias="WOOD_TOOLS")
    keep_prompts_days: int = Field(default=30, alias="WOOD_KEEP_PROMPTS_DAYS")

    @property
    def database(self) -> Path:
        return self.data_dir / "wood.db"

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = re.sub(r"(?i)^bot\s+", "", value)
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError(
                "holds a space or an odd character. Copy it again from the Bot page of "
                "Discord's Developer Portal"
            )
        return token

    @field_validator("data_dir")
    @classmethod
    def _whole_path(cls, value: Path) -> Path:
        if not str(value).replace("\u00a0", " ").isprintable():
            raise ValueError(
                "holds a control character. Between double quotes a backslash is an escape: "
                "use single quotes, or forward slashes"
            )
        try:
            return Path(os.path.expandvars(value)).expanduser().absolute()
        except RuntimeError:
            raise ValueError("names a home folder that does not exist") from None

    @field_validator("observatory_host", "monitor_host")
    @classmethod
    def _bare_host(cls, value: str) -> str:
        host = value.removeprefix("[").removesuffix("]")
        if not re.fullmatch(r"[\w.-]+|[0-9a-fA-F]*(:[0-9a-fA-F.]*){2,}", host):
            raise ValueError(f"must be an address alone, such as 0.0.0.0, not {value!r}")
        return host

    @field_validator("observatory_port", "monitor_port", mode="before")
    @classmethod
    def _port(cls, value: object) -> int:
        if not re.fullmatch(r"\d{1,5}", str(value)) or int(str(value)) > 65535:
            raise ValueError(f"must be a number from 0 (any free port) to 65535, not {value!r}")
        return int(str(value))

    @field_validator("keep_prompts_days", mode="before")
    @classmethod
    def _whole_days(cls, value: object) -> int:
        days = re.fullmatch(r"(?i)(\d{1,5})\s*(d|days?)?", str(value))
        if not days:
            raise ValueError(f"must be a whole number of days, from 0 to 99999, not {value!r}")
        return int(days[1])

    @field_validator("log_format", mode="before")
    @classmethod
    def _log_format(cls, value: object) -> LogFormat:
        if str(value).lower() not in list(LogFormat):
            raise ValueError(f"must be {' or '.join(LogFormat)}, not {value!r}")
        return LogFormat(str(value).lower())

    @field_validator("observatory_url")
    @classmethod
    def _web_address(cls, value: str | None) -> str | None:
        if value is None:
            return None
        url = _URL.fullmatch(value)
        if not url:
            raise ValueError("must be a plain web address, such as https://wood.example.org")
        return url[1].lower() + url[2].rstrip("/")


_SETTINGS = [field.alias for field in Settings.model_fields.values() if field.alias]


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """Read the settings. The environment outranks the file, and an empty value counts as unset.

    The file's other names, such as a council's keys, are added to the environment. The token is
    not, so that no model server started from here inherits it.
    """
    saved = _read_env_file(env_file)
    given = {name: text for name, value in os.environ.items() if (text := _tidy(value))}
    _check_spelling(saved, f"in {env_file}")
    _check_spelling({n: v for n, v in given.items() if n.startswith("WOOD_")}, "in the environment")
    os.environ.update({n: v for n, v in saved.items() if n not in _SETTINGS and n not in given})
    values = saved | given
    try:
        return Settings.model_validate({name: values[name] for name in _SETTINGS if name in values})
    except ValidationError as error:
        fault = error.errors()[0]
        name, reason = str(fault["loc"][0]), fault["msg"].removeprefix("Value error, ")
        source = "the environment" if name in given else env_file
        raise SetupError(f"{name} in {source} {reason}.") from None


def _read_env_file(path: Path) -> dict[str, str]:
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(_read_text(path))):
        text = binding.original.string
        line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        where = f"Line {line} of {path}"  # the line itself is never shown: it may be a secret
        if binding.key is None and not binding.error:
            continue
        if binding.key is None or binding.value is None or not _NAME.fullmatch(binding.key):
            raise SetupError(f"{where} is not NAME=value. Look for a missing = or an open quote.")
        name = binding.key.upper() if binding.key.upper() in _SETTINGS else binding.key
        value = _tidy(binding.value)
        if value and values.setdefault(name, value) != value:
            raise SetupError(f"{where} gives {name} a second value. Keep one of the two.")
    return values


def _read_text(path: Path) -> str:
    # Unlike pathlib's tests, this does not raise in a folder that the user may not enter.
    is_file, misnamed = os.path.isfile, path.with_name(f"{path.name}.txt")
    if not is_file(path) and is_file(misnamed):
        raise SetupError(f"Your editor saved the settings as {misnamed}. Rename it to {path.name}.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_ENV_BYTES + 1)
    except OSError as error:
        if not is_file(path):  # absent, or a virtual environment of the same name
            return ""
        raise SetupError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    if len(data) > MAX_ENV_BYTES:
        raise SetupError(f"{path} is over {MAX_ENV_BYTES // 1024} KB. Keep only settings in it.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise SetupError(f"Line {line} of {path} is not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise SetupError(f"{path} mixes encodings, or is not text. Save it again as UTF-8.")
    return re.sub(r"\r\n?", "\n", text).translate(_INVISIBLE).rstrip("\x1a")


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def _tidy(value: str) -> str:
    """Drop what pasting adds, and the quotes that `docker --env-file` and `set` leave on."""
    value = value.translate(_INVISIBLE).strip()
    quoted = len(value) > 1 and value[0] + value[-1] in _QUOTES and value[-1] not in value[1:-1]
    return value[1:-1].strip() if quoted else value


def _check_spelling(values: Mapping[str, str], where: str) -> None:
    for name in values:
        if name in _SETTINGS or name.upper().endswith(("_KEY", "_SECRET")):
            continue
        if meant := difflib.get_close_matches(name.upper(), _SETTINGS, n=1, cutoff=0.85):
            raise SetupError(f"{name} {where} is not a setting. Did you mean {meant[0]}?")
        if name.upper().startswith(("WOOD_", "DISCORD_")):
            nearest = difflib.get_close_matches(name.upper(), _SETTINGS, n=1, cutoff=0)[0]
            log.warning("%s %s is not a setting. The nearest is %s.", name, where, nearest)
