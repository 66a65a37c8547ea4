"""Settings, read from the environment once at start-up."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from api.stores.redis_url import RedisUrl

PREFIX = "SOLITAIRE_"
DAY = 86_400
_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": DAY}


class SettingError(Exception):
    """One line that names the setting and says what it needs."""


def _duration(text: str) -> int:
    if text == "0":
        return 0
    match = re.fullmatch(r"([0-9]{1,9}) ?([smhd])", text.lower())
    if not match or (seconds := int(match[1]) * _SECONDS_IN[match[2]]) > 36_500 * DAY:
        raise ValueError("must be a duration under 100 years such as 30d, 12h, 15m or 90s, or 0")
    return seconds


def _path(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise ValueError("starts with a home folder that does not exist") from None


def _read(parse: Callable[[str], object], variable: str | None = None) -> dict[str, Any]:
    return {"parse": parse, "variable": variable}


@dataclass(frozen=True)
class Settings:
    """Each field comes from `SOLITAIRE_<NAME>`, unless it names another variable."""

    redis_url: RedisUrl | None = field(default=None, metadata=_read(RedisUrl.parse, "REDIS_URL"))
    data_dir: Path = field(
        default_factory=lambda: user_data_path("solitaire-api"), metadata=_read(_path)
    )
    deal_ttl: int = field(default=30 * DAY, metadata=_read(_duration))


VARIABLES = {
    setting.metadata["variable"] or PREFIX + setting.name.upper(): setting
    for setting in fields(Settings)
}


def read_settings(environ: Mapping[str, str]) -> Settings:
    values = {}
    for variable, setting in VARIABLES.items():
        # Compose files and shells often define a variable as empty to mean "not set".
        if text := environ.get(variable, "").strip():
            try:
                values[setting.name] = setting.metadata["parse"](text)
            except ValueError as error:
                raise SettingError(f"{variable} {error}.") from None
    return Settings(**values)


def misspelt_variables(environ: Mapping[str, str]) -> dict[str, str]:
    """Unknown variables that look like a setting, each with the one probably meant."""
    known = {variable.removeprefix(PREFIX): variable for variable in VARIABLES}
    return {
        variable: known[close[0]]
        for variable in environ
        if variable.startswith(PREFIX) and variable not in VARIABLES
        if (close := get_close_matches(variable.removeprefix(PREFIX), known, n=1, cutoff=0.75))
    }
