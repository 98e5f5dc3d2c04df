"""Web addresses: which ones a text holds, when two are the same, and which are public."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from yarl import URL

MAX_URL_CHARS = 4000

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d)", re.IGNORECASE)
_SITE = re.compile(r"(?:[\w.-]+|\[[0-9a-f:.]+\])(?::\d+)?", re.ASCII)  # So no user name or password.
# Longer than DNS allows. Encoding such a name takes quadratic time, so it is refused first.
_OVERLONG_SITE = re.compile(r"[^/]*+//(?:[^/?#]{260}|(?:[^./?#]*+\.)*[^./?#:]{64})")
_CHARACTER = r"""[^\s<>"`\\|()\[\]“”«»，。、；！？（）…]"""
_ADDRESS = re.compile(
    rf"""
    (?P<site>
        (?: https?://(?: \[[0-9a-f:.]++\] | [\w-]++(?:\.[\w-]++)*+ )
          | (?<![\w@./-]) (?: (?:[\w-]++\.)+[^\W\d_]{{2,}}+ | \d{{1,3}}(?:\.\d{{1,3}}){{3}} ) (?![^\W_]|@)
        )
        (?::\d++)?
    )
    (?P<rest> [/?] (?: {_CHARACTER} | \({_CHARACTER}*+\) | \[{_CHARACTER}*+\] )*+ )?
    """,
    re.IGNORECASE | re.VERBOSE,
)

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Not on the internet, although some Python versions call them global.
_SPECIAL = ("168.63.129.16/32", "192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")


def parse_url(url: str) -> URL | None:
    """The address in the one spelling in which it is requested; None unless it is plain http(s)."""
    url = url.strip()
    whole = url if _SCHEME.match(url) else f"https://{url}"
    if len(url) > MAX_URL_CHARS or _OVERLONG_SITE.match(whole):
        return None
    try:
        parsed = URL(whole).with_fragment(None)
        usable = parsed.scheme in ("http", "https") and parsed.host and _SITE.fullmatch(parsed.raw_authority)
    except (ValueError, IndexError):  # yarl raises the second for "http://[]@".
        return None
    return parsed if usable else None


def canonical(url: str) -> str:
    """Equal for addresses whose requests differ at most in scheme and one last slash; empty if unusable."""
    if not (parsed := parse_url(url)):
        return ""
    path = parsed.raw_path if parsed.raw_path.endswith("//") else parsed.raw_path.removesuffix("/")
    port = "" if parsed.is_default_port() else f":{parsed.port}"
    query = parsed.raw_query_string and f"?{parsed.raw_query_string}"
    return f"https://{parsed.host_subcomponent}{port}{path}{query}"


def addresses_in(text: str) -> set[str]:
    """The canonical form of each address in prose, Markdown or JSON."""
    found = set()
    for site, rest in _ADDRESS.findall(text.replace("\\/", "/").replace("\\u0026", "&")):
        # Closing punctuation usually belongs to the sentence, but not in /wiki/Apple_Inc.
        found |= {canonical(site + rest), canonical(site + rest.rstrip(".,;:!?'’*_~}"))}
    return found - {""}


def is_public(address: str) -> bool:
    """Whether a numeric address belongs to one host on the open internet."""
    try:
        ip = ip_address(address)
    except ValueError:
        return False
    if ip in _NAT64:  # How a machine with only IPv6 reaches any IPv4 address.
        ip = IPv4Address(ip.packed[-4:])
    if isinstance(ip, IPv6Address) and ip not in _GLOBAL_UNICAST:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in ip_network(block) for block in _SPECIAL)
