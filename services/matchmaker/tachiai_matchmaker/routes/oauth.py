"""OAuth's endpoints, and what the page's consent screens call."""

from authlib.oauth2.rfc6749 import InvalidRequestError
from flask import Response, request

from tachiai_matchmaker.oauth import consents, grants
from tachiai_matchmaker.oauth.server import Request, Server, metadata
from tachiai_matchmaker.routes.calls import Call, Routes, account, own_origin
from tachiai_matchmaker.schemas import oauth as schemas
from tachiai_shared.http.bodies import FORM
from tachiai_shared.http.routes import Reply

routes = Routes("OAuth")


@routes.add("GET /.well-known/oauth-authorization-server", answers={200: schemas.OAuthMetadata})
def get_oauth_metadata(call: Call) -> Reply:
    """Where OAuth's endpoints are, and what they support (RFC 8414)."""
    return metadata(own_origin(call)), 200, {"Cache-Control": "no-store"}


@routes.add(
    "POST /oauth/device",
    form=schemas.DeviceForm,
    answers={200: schemas.DeviceCode, 400: schemas.OAuthError},
    problems=(503,),
)
def create_device_code(call: Call) -> Reply:
    """Begin the device grant (RFC 8628). Show the player `verification_uri` and `user_code`."""
    return _reply(call, "device_authorization")


@routes.add(
    "POST /oauth/token",
    form=schemas.TokenForm,
    answers={200: schemas.OAuthToken, 400: schemas.OAuthError},
    problems=(503,),
)
def create_oauth_token(call: Call) -> Reply:
    """Exchange an authorization code or a device code, once, for a token that lasts a year."""
    return _reply(call, "token")


@routes.add(
    "POST /oauth/revoke",
    form=schemas.RevocationForm,
    answers={200: schemas.Revoked, 400: schemas.OAuthError},
    problems=(503,),
)
def revoke_token(call: Call) -> Reply:
    """Revoke a token that you hold, whatever its scopes (RFC 7009)."""
    return _reply(call, "revocation")


@routes.add(
    "POST /v1/consents/app/preview", body=schemas.AppRequest, answers={200: schemas.AppPreview}
)
def preview_app_consent(call: Call) -> Reply:
    """For the consent screen: who asks for what, or the request's fault."""
    return consents.preview_app(_server(call), **call.body)


@routes.add(
    "POST /v1/consents/app",
    body=schemas.AppRequest,
    answers={201: schemas.AppRedirect},
    token="required",
    scope="account",
)
def allow_app(call: Call) -> Reply:
    """For the consent screen: allow an authorization request."""
    return consents.allow_app(_server(call), account(call), **call.body), 201


@routes.add(
    "POST /v1/consents/device/preview",
    body=schemas.TypedCode,
    answers={200: schemas.DevicePreview},
    problems=(404,),
    token="required",
    scope="account",
)
def preview_device_consent(call: Call) -> Reply:
    """For the consent screen: which device has that code, and what it asks for."""
    return consents.preview_device(call.context, account(call), call.address, **call.body)


@routes.add(
    "POST /v1/consents/device",
    body=schemas.DeviceAnswer,
    answers={204: None},
    problems=(404,),
    token="required",
    scope="account",
)
def answer_device(call: Call) -> Reply:
    """For the consent screen: allow or deny a device."""
    consents.answer_device(call.context, account(call), call.address, **call.body)
    return Response(status=204)


def _server(call: Call) -> Server:
    return grants.with_grants(Server(call.context, own_origin(call), call.address))


def _reply(call: Call, endpoint: str) -> Reply:
    """`endpoint` is Authlib's name for it."""
    server = _server(call)
    # Some libraries name even a client with no secret in the header.
    basic = request.authorization and request.authorization.username
    asked = Request(({"client_id": [basic]} if basic else {}) | call.body)
    if request.mimetype != FORM or any(len(values) > 1 for values in call.body.values()):
        error = InvalidRequestError(f"Send a body of type {FORM}, with each name once.")
        answer = server.handle_error_response(asked, error)
    elif endpoint == "token":
        answer = server.create_token_response(asked)
    else:
        answer = server.create_endpoint_response(endpoint, asked)
    return answer.body, answer.status, answer.headers
