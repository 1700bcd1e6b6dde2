"""OAuth's forms and answers, and the consent screens' own."""

from marshmallow import fields

from tachiai_matchmaker.schemas.access import Application
from tachiai_matchmaker.schemas.answers import _always
from tachiai_shared.http.fields import Boolean, Text
from tachiai_shared.http.schemas import Answer, Body, about


class OAuthMetadata(Answer):
    issuer = _always(fields.String)
    authorization_endpoint = _always(fields.String)
    token_endpoint = _always(fields.String)
    device_authorization_endpoint = _always(fields.String)
    revocation_endpoint = _always(fields.String)
    service_documentation = _always(fields.String)
    scopes_supported = _always(fields.List, fields.String())
    response_types_supported = _always(fields.List, fields.String())
    response_modes_supported = _always(fields.List, fields.String())
    grant_types_supported = _always(fields.List, fields.String())
    code_challenge_methods_supported = _always(fields.List, fields.String())
    token_endpoint_auth_methods_supported = _always(fields.List, fields.String())
    revocation_endpoint_auth_methods_supported = _always(fields.List, fields.String())
    authorization_response_iss_parameter_supported = _always(fields.Boolean)


class DeviceForm(Answer):
    client_id = _always(fields.String, say="Any name. The player sees it.")
    scope = fields.String(metadata=about("With spaces between; by default `read`.", "play"))


class TokenForm(Answer):
    grant_type = _always(fields.String)
    client_id = _always(fields.String)
    code = fields.String()
    code_verifier = fields.String()
    redirect_uri = fields.String()
    device_code = fields.String()


class RevocationForm(Answer):
    token = _always(fields.String)


class DeviceCode(Answer):
    device_code = _always(fields.String)
    user_code = _always(fields.String, say="The player types it at `verification_uri`.")
    verification_uri = _always(fields.String)
    expires_in = _always(fields.Integer)
    interval = _always(fields.Integer, say="Seconds between requests for the token.")


class OAuthToken(Answer):
    access_token = _always(fields.String)
    token_type = _always(fields.String)
    scope = _always(fields.String)
    expires_in = _always(fields.Integer)


class OAuthError(Answer):
    error = _always(fields.String)
    error_description = fields.String()


class Revoked(Answer):
    """It has no fields."""


class AppRequest(Body):
    query = Text(4000, required=True, metadata=about("The authorization request's query string."))


class TypedCode(Body):
    user_code = Text(100, required=True, metadata=about("Case, spaces and dashes are ignored."))


class DeviceAnswer(TypedCode):
    allow = Boolean(required=True)


class DevicePreview(Answer):
    application = _always(fields.Nested, Application)
    scopes = _always(fields.List, fields.String())


class RequestFault(Answer):
    error = _always(fields.String)
    description = _always(fields.String)


class AppPreview(Answer):
    application = _always(fields.Nested, Application, null=True)
    scopes = _always(fields.List, fields.String())
    fault = _always(fields.Nested, RequestFault, null=True)
    refusal = _always(fields.String, null=True, say="Where to go, on a click, without allowing.")


class AppRedirect(Answer):
    redirect = _always(fields.String, say="The application's address, with its code.")
