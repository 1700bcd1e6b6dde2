"""An application, which needs no registration. It is known by where its code goes."""

import re
from dataclasses import dataclass
from typing import Final

from authlib.oauth2.rfc6749 import ClientMixin

from tachiai_shared.games import Json
from tachiai_shared.origins import web_origin
from tachiai_shared.scopes import in_order

LONGEST_NAME: Final = 100
_LONGEST_REDIRECT: Final = 2000
#: An app's own scheme, as RFC 8252 has it. The dot rules out `javascript:` and `data:`.
#: Brackets are left out, since Python would take them for an IPv6 host's.
_APP_ADDRESS: Final = re.compile(r"([a-z][a-z0-9-]*(?:\.[a-z0-9-]+)+:)/[!-Z^-~]*", re.I | re.ASCII)


@dataclass(frozen=True)
class Application(ClientMixin):
    #: Its `client_id`, which is its own claim.
    name: str

    def get_client_id(self) -> str:
        return self.name

    def get_default_redirect_uri(self) -> None:
        return None

    def get_allowed_scope(self, scope: str | None) -> str:
        return " ".join(in_order((scope or "").split()))

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return origin_of(redirect_uri) is not None

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method == "none"

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type != "refresh_token"


def named(client_id: str) -> Application | None:
    """Returns None for a name that is too long, or that could hide or reorder other text."""
    is_plain = client_id.strip() and len(client_id) <= LONGEST_NAME and client_id.isprintable()
    return Application(client_id) if is_plain else None


def origin_of(redirect_uri: str | None) -> str | None:
    """Returns the origin, or an app's scheme with its colon. Any other address gives None."""
    if not redirect_uri or len(redirect_uri) > _LONGEST_REDIRECT or "#" in redirect_uri:
        return None
    found = _APP_ADDRESS.fullmatch(redirect_uri)
    return found[1].lower() if found else web_origin(redirect_uri)


def asking(name: str | None, redirect_uri: str | None, scope: str | None) -> Json:
    """Returns who asks for what, as a consent screen shows it."""
    application = {"name": name, "origin": origin_of(redirect_uri)}
    return {"application": application, "scopes": (scope or "").split()}
