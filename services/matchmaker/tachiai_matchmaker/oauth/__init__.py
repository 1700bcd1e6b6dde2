"""OAuth 2, on Authlib: the authorization code with PKCE, the device grant, and revocation."""
