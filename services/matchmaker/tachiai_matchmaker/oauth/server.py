"""Authlib's authorization server, for one request."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from authlib.oauth2.rfc6749 import (
    AuthorizationServer,
    InvalidClientError,
    InvalidScopeError,
    OAuth2Payload,
    OAuth2Request,
)
from authlib.oauth2.rfc8628 import DEVICE_CODE_GRANT_TYPE
from authlib.oauth2.rfc9207 import IssuerParameter

from tachiai_matchmaker.context import Context
from tachiai_matchmaker.model.codes import Code
from tachiai_matchmaker.oauth import applications, issuing
from tachiai_matchmaker.oauth.applications import Application
from tachiai_shared.games import Json
from tachiai_shared.scopes import OAUTH_SCOPES

#: Each name's values, as `parse_qs` gives them.
Parameters = Mapping[str, list[str]]


class Answer(NamedTuple):
    status: int
    body: Json
    headers: dict[str, str]


class Request(OAuth2Request[Application, Any]):
    def __init__(self, parameters: Parameters) -> None:
        # Authlib refuses plain HTTP, which is what it would see behind a proxy or in a club.
        super().__init__("POST", "https://tachiai.invalid/")
        self.payload = _Payload(parameters)

    @property
    def form(self) -> Mapping[str, str]:
        return self.payload.data


class Server(AuthorizationServer[Application, Any, Answer]):
    """It takes a `Request` wherever Authlib takes a framework's."""

    # Nothing here redirects: the page gets an address, and goes there on a click.
    defer_anonymous_errors = False

    def __init__(self, context: Context, issuer: str, address: str) -> None:
        super().__init__(OAUTH_SCOPES)
        self.context, self.issuer, self.address = context, issuer, address
        self.register_token_generator("default", _generate)
        self.register_extension(_Issuer(issuer))

    def query_client(self, client_id: str) -> Application:
        if (application := applications.named(client_id)) is None:
            most = applications.LONGEST_NAME
            raise InvalidClientError(f"'client_id' must be 1 to {most} printable characters.")
        return application

    def validate_requested_scope(self, scope: str | None) -> None:
        if not set((scope or "").split()) <= set(OAUTH_SCOPES):
            raise InvalidScopeError(f"'scope' can have, with spaces: {' '.join(OAUTH_SCOPES)}.")

    def save_token(self, token: Json, request: OAuth2Request[Application, Any]) -> None:
        issuing.redeem(self.context, request.user, token["access_token"])

    def create_oauth2_request(self, request: Request) -> Request:
        return request

    def handle_response(
        self, status: int | None, body: Json | str | None, headers: list[tuple[str, str]]
    ) -> Answer:
        return Answer(status or 200, body if isinstance(body, dict) else {}, dict(headers))

    def send_signal(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Nothing listens."""


def metadata(issuer: str) -> Json:
    """Returns the description that RFC 8414 defines."""
    return {
        "issuer": issuer,
        "authorization_endpoint": f"{issuer}/oauth/authorize",
        "token_endpoint": f"{issuer}/oauth/token",
        "device_authorization_endpoint": f"{issuer}/oauth/device",
        "revocation_endpoint": f"{issuer}/oauth/revoke",
        "scopes_supported": OAUTH_SCOPES,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": ["authorization_code", DEVICE_CODE_GRANT_TYPE],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": ["none"],
        "revocation_endpoint_auth_methods_supported": ["none"],
        "authorization_response_iss_parameter_supported": True,
        "service_documentation": f"{issuer}/docs",
    }


class _Payload(OAuth2Payload):
    def __init__(self, parameters: Parameters) -> None:
        self._parameters = parameters
        self._first = {name: values[0] for name, values in parameters.items()}

    @property
    def data(self) -> Mapping[str, str]:
        return self._first

    @property
    def datalist(self) -> Parameters:
        return self._parameters


class _Issuer(IssuerParameter):
    def __init__(self, issuer: str) -> None:
        self._issuer = issuer

    def get_issuer(self) -> str:
        return self._issuer


def _generate(user: Code, **_: Any) -> Json:
    return issuing.new_token(user)
