"""Authlib's grants and endpoints, on our stores. Where Authlib says "user", it gets the code."""

from dataclasses import asdict
from typing import Any, Final

from authlib.oauth2.rfc6749 import AuthorizationCodeGrant, OAuth2Request
from authlib.oauth2.rfc7009 import RevocationEndpoint
from authlib.oauth2.rfc7636 import CodeChallenge
from authlib.oauth2.rfc8628 import DeviceAuthorizationEndpoint, DeviceCodeGrant

from tachiai_matchmaker.model.codes import LIFE_SECONDS, Code
from tachiai_matchmaker.model.ids import secret_hash
from tachiai_matchmaker.model.times import now_ms
from tachiai_matchmaker.oauth import issuing
from tachiai_matchmaker.oauth.applications import Application
from tachiai_matchmaker.oauth.server import Server
from tachiai_matchmaker.players import access, keyring, quotas, tokens
from tachiai_matchmaker.stores.sql import codes
from tachiai_shared.games import Json
from tachiai_shared.http.problems import Problem
from tachiai_shared.storage.sql import writing

Request = OAuth2Request[Application, Any]

#: RFC 9700 wants an application's code to be short-lived. Nobody has to type it.
APP_CODE_SECONDS: Final = 120


class Credential(Code):
    """A code, with the methods that Authlib calls."""

    code_challenge_method = "S256"

    def get_client_id(self) -> str:
        return str(self.client_id)

    def get_redirect_uri(self) -> str | None:
        return self.redirect_uri

    def get_scope(self) -> str | None:
        return self.scope

    def get_user_code(self) -> str:
        return str(self.user_code)


class OnlyS256(CodeChallenge):
    """Authlib takes a missing method for `plain`, which this refuses."""

    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]  # noqa: RUF012


class AppGrant(AuthorizationCodeGrant[Application, Any, Any]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]  # noqa: RUF012
    server: Server

    def save_authorization_code(self, code: str, request: Request) -> None:
        asked = Code(
            secret_hash(code),
            "app",
            "waiting",
            now_ms() + APP_CODE_SECONDS * 1000,
            scope=request.scope,
            client_id=request.payload.client_id,
            redirect_uri=request.payload.redirect_uri,
            code_challenge=request.payload.data["code_challenge"],
        )
        with access.managing(self.server.context, request.user) as (ring, maker):
            codes.add(ring.connection, issuing.allowed(asked, ring.player_id, maker))

    def query_authorization_code(self, code: str, client: Application) -> Credential | None:
        """A used code is found too, so that only who has its verifier can revoke its token."""
        found = _find(self.server, code, "app")
        return found if found and found.client_id == client.name else None

    def authenticate_user(self, authorization_code: Credential) -> Credential:
        return authorization_code

    def delete_authorization_code(self, authorization_code: Credential) -> None:
        """`issuing.redeem` has used it up."""


class DeviceGrant(DeviceCodeGrant[Application, Any, Any]):
    TOKEN_ENDPOINT_AUTH_METHODS = ["none"]  # noqa: RUF012
    server: Server

    def query_device_credential(self, device_code: str) -> Credential | None:
        self._code = _find(self.server, device_code, "device")
        return self._code

    def query_user_grant(self, user_code: str) -> tuple[Credential, bool] | None:
        if (code := self._code) is None or code.status == "waiting":
            return None
        return code, code.status != "denied"

    def should_slow_down(self, credential: Credential) -> bool:
        """A poll is one read, and the budget paces it like any other request."""
        return False


class DeviceEndpoint(DeviceAuthorizationEndpoint[Application, Any]):
    CLIENT_AUTH_METHODS = ["none"]  # noqa: RUF012
    EXPIRES_IN, INTERVAL = LIFE_SECONDS, 2
    server: Server

    def get_verification_uri(self) -> str:
        return f"{self.server.issuer}/device"

    def save_device_credential(self, client_id: str, scope: str | None, data: Json) -> None:
        # With the code in a link, one click could hand a stranger the account.
        del data["verification_uri_complete"]
        context = self.server.context
        address = quotas.hashed(context, self.server.address)
        code = Code(
            secret_hash(data["device_code"]),
            "device",
            "waiting",
            now_ms() + LIFE_SECONDS * 1000,
            scope=scope,
            client_id=client_id,
            user_code=data["user_code"].replace("-", ""),
            address=address,
        )
        with writing(context.engine) as connection:
            quotas.DEVICE_CODES.check(context, codes.count_from(connection, address))
            if not codes.add(connection, code):
                raise Problem("unavailable", "The code drawn is in use. Send the request again.")


class Revocation(RevocationEndpoint[Application, Any, Any]):
    """Whoever holds a token may end it. Anybody can send any `client_id`, so that is ignored."""

    server: Server

    def authenticate_endpoint_client(self, request: Request) -> Application:
        return Application("")

    def authenticate_token(self, request: Request, client: Application) -> str:
        self.check_params(request, client)
        return request.form["token"]

    def revoke_token(self, token: str, request: Request) -> None:
        if (player_id := tokens.player_named_by(token)) is None:
            return
        with keyring.locked(self.server.context, player_id) as ring:
            if stored := ring.find(secret_hash(token)):
                ring.revoke([stored.id])


def with_grants(server: Server) -> Server:
    server.register_grant(AppGrant, [OnlyS256()])
    server.register_grant(DeviceGrant)
    # Authlib's protocol does not let an endpoint's `server` be of a narrower type.
    endpoints: list[Any] = [DeviceEndpoint, Revocation]
    for endpoint in endpoints:
        server.register_endpoint(endpoint)
    return server


def _find(server: Server, code: str, kind: str) -> Credential | None:
    with server.context.engine.connect() as connection:
        found = codes.find(connection, sha256=secret_hash(code), kind=kind)
    return None if found is None else Credential(**asdict(found))
