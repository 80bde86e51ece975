"""A server's address as a warehouse, and how its password is kept out of all that is shown or stored."""

import os
import re
from typing import Any

_ADDRESS = re.compile(r"\s*((jdbc:)?postgres[\w+]*:|[\w+]{2,}://|(host|dbname|service|user|password|port)\s*=)", re.I)
_IN_URL = re.compile(r"((?:postgres[\w+]*:?/+|\w://)[^:\s]*):.*@", re.I | re.S)  # a password may hold any character
_AS_SETTING = re.compile(r"((?:password|pwd)\s*=).*", re.I | re.S)


def is_server(warehouse: Any) -> bool:
    """Also true of what is only meant as one, which is then refused without being repeated."""
    text = os.fspath(warehouse) if isinstance(warehouse, os.PathLike) else warehouse
    return isinstance(text, str) and bool(_ADDRESS.match(text)) and not os.path.exists(text.replace("\0", ""))


def without_password(message: str) -> str:
    return _AS_SETTING.sub(r"\1***", _IN_URL.sub(r"\1:***@", message))
