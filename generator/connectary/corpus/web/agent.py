"""Who we say we are, and which rules of a robots.txt are meant for us."""

import re
import string
from importlib.metadata import version
from urllib.parse import quote

from protego import Protego

AGENT = "Connectary"

_GROUP = re.compile(r"^\s*user[- ]?agent[\s:]+(?P<name>[^\s#:].*)", re.IGNORECASE)
_OURS = re.compile(rf"{AGENT}(?![a-z_-])", re.IGNORECASE)


def user_agent(contact: str) -> str:
    """In the form that Wikimedia asks for: "Connectary/0.1.0 (ann@example.org; ... bot)"."""
    plain = quote(" ".join(contact.split()), safe=f" {string.punctuation}", errors="replace")
    about = "; ".join(filter(None, (plain, "a linguistic research bot")))
    return f"{AGENT}/{version('connectary')} ({about})"


def robots_rules(text: str) -> Protego:
    """RFC 9309 matches a crawler's whole name, but Protego would take "Connect" for ours."""
    return Protego.parse("\n".join(_GROUP.sub(_plainly_named, line) for line in text.splitlines()))


def _plainly_named(line: re.Match[str]) -> str:
    if re.match(r"\*(?![^\s#])", line["name"]):
        return "User-agent: *"
    return f"User-agent: {AGENT}" if _OURS.match(line["name"]) else "User-agent: another"
