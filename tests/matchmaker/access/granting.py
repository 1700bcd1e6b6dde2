"""An application's and a device's steps, and the player's answers to them."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from authlib.oauth2.rfc8628 import DEVICE_CODE_GRANT_TYPE

#: The example in RFC 7636, appendix B.
VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
REDIRECT = "https://app.example/back?tab=1"
REQUEST = {
    "response_type": "code",
    "client_id": "Board",
    "redirect_uri": REDIRECT,
    "scope": "play",
    "state": "a&b",
    "code_challenge": CHALLENGE,
    "code_challenge_method": "S256",
}


def query(**changes):
    return {"query": urlencode({k: v for k, v in (REQUEST | changes).items() if v is not None})}


def parameters(url):
    return dict(parse_qsl(urlsplit(url).query))


def allow(player, **changes):
    """Returns the code."""
    return parameters(player.post("/v1/consents/app", query(**changes), 201)["redirect"])["code"]


def exchange_form(code, **changes):
    form = {"grant_type": "authorization_code", "client_id": "Board", "redirect_uri": REDIRECT}
    return form | {"code": code, "code_verifier": VERIFIER} | changes


def exchange(visitor, code, expect=200, **changes):
    return visitor.form("/oauth/token", expect, **exchange_form(code, **changes))


def application(player, **changes):
    """Returns a visitor with the token that the player has granted."""
    same = {name: changes[name] for name in changes.keys() & {"client_id", "redirect_uri"}}
    return player.with_token(exchange(player, allow(player, **changes), **same)["access_token"])


def new_device(visitor, expect=200, scope="play"):
    return visitor.form("/oauth/device", expect, client_id="Bridge", scope=scope)


def answer(player, device, allow=True, expect=204):
    body = {"user_code": device["user_code"], "allow": allow}
    return player.post("/v1/consents/device", body, expect)


def poll_form(device, client_id="Bridge"):
    form = {"grant_type": DEVICE_CODE_GRANT_TYPE, "device_code": device["device_code"]}
    return form | {"client_id": client_id}


def poll(visitor, device, expect=200, **changes):
    return visitor.form("/oauth/token", expect, **poll_form(device, **changes))


def link_body(link):
    name, code = link["url"].split("/")[-2:]
    return {"name": name, "code": code}
