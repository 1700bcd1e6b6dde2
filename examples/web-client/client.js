// A whole third-party client: it signs in with OAuth, queues, and plays any game. In this folder:
//   npm install --no-package-lock
//   python3 -m http.server 8080 --bind 127.0.0.1
// Then open http://localhost:8080 and type any server's address. PKCE needs crypto.subtle, so this
// page must be on localhost or https. From localhost, the server may be plain http.
import * as oauth from "oauth4webapi";

const client = { client_id: "A small tachiai client" }; // Any name: there is no registration.
const here = location.origin + location.pathname;
const http = { [oauth.allowInsecureRequests]: location.protocol === "http:" };
// Holds { server, state, verifier } while signing in, and then { server, token }.
const session = JSON.parse(sessionStorage.getItem("session") ?? "{}");

async function signIn() {
  const issuer = new URL($("server").value);
  const found = await oauth.discoveryRequest(issuer, { algorithm: "oauth2", ...http });
  const server = await oauth.processDiscoveryResponse(issuer, found);
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
  sessionStorage.setItem("session", JSON.stringify({ server, state, verifier }));
  const query = new URLSearchParams({
    ...client,
    response_type: "code",
    redirect_uri: here,
    scope: "play",
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  });
  location.assign(`${server.authorization_endpoint}?${query}`);
}

async function finishSigningIn() {
  const { server, state, verifier } = session;
  const answer = new URL(location.href);
  history.replaceState(null, "", here);
  const code = oauth.validateAuthResponse(server, client, answer, state); // Checks state and iss.
  const asker = /** @type {const} */ ([server, client, oauth.None()]);
  const sent = await oauth.authorizationCodeGrantRequest(...asker, code, here, verifier, http);
  session.token = (await oauth.processAuthorizationCodeResponse(server, client, sent)).access_token;
  sessionStorage.setItem("session", JSON.stringify({ server, token: session.token }));
}

async function signOut() {
  const { server, token } = session;
  const sent = await oauth.revocationRequest(server, client, oauth.None(), token, http);
  await oauth.processRevocationResponse(sent);
  sessionStorage.removeItem("session");
  location.reload();
}

/** @type {(path: string, body?: object) => Promise<any>} With a body, it is a POST. */
async function api(path, body) {
  const headers = { Authorization: `Bearer ${session.token}` };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(new URL(path, session.server.issuer), { headers, ...post });
  if (response.status === 401) sessionStorage.removeItem("session"); // The player revoked it.
  if (!response.ok) throw new Error((await response.json()).detail);
  return response.json();
}

/** @param {string} news */
async function lobby(news) {
  /** @type {{ id: string, name: string, ranked: boolean }[]} */
  const games = (await api("/v1/games")).items;
  const offer = (/** @type {typeof games[0]} */ game) => button(game.name, () => queue(game.id));
  show(`${news} Choose a game.`, games.filter((game) => game.ranked).map(offer));
}

/** @param {string} game */
async function queue(game) {
  let ticket = await api("/v1/tickets", { game, bot_after: 3 });
  show("Waiting for an opponent.");
  while (ticket.status === "waiting") ticket = await api(`/v1/tickets/${ticket.id}?wait=20`);
  await (ticket.match ? play(ticket.match) : lobby(`Your ticket is ${ticket.status}.`));
}

/** @param {string} id */
async function play(id) {
  const path = `/v1/matches/${id}`;
  let match = await api(path);
  while (match.status === "live") {
    const { version, seat, to_move, legal_actions, view } = match;
    const offer = (/** @type {object} */ action) =>
      button(JSON.stringify(action), () => api(`${path}/actions`, { version, actions: [action] }));
    show(to_move === seat ? "Your turn." : "Their turn.", legal_actions.map(offer), view);
    while (match.version === version) match = await api(`${path}?after=${version}&wait=20`);
  }
  const outcome = match.result?.winners.includes(match.seat) ? "You won" : "You did not win";
  await lobby(`${outcome} (${match.result?.reason ?? match.abort_reason}).`);
}

/** @type {(id: string) => any} */
const $ = (id) => document.getElementById(id);

/** @type {(status: string, buttons?: Node[], view?: object) => void} */
function show(status, buttons = [], view = undefined) {
  $("status").textContent = status;
  $("choices").replaceChildren(...buttons);
  $("view").textContent = JSON.stringify(view, null, 2);
}

/** @type {(textContent: string, press: () => Promise<unknown>) => Node} */
const button = (textContent, press) =>
  Object.assign(document.createElement("button"), {
    textContent,
    onclick: () => press().catch(report),
  });

/** @type {(failure: Error & { error?: string }) => unknown} `error` is OAuth's own code. */
const report = ({ error, message }) => ($("status").textContent = error ?? message);

if (session.state && location.search) await finishSigningIn().catch(report);
const me = session.token && (await api("/v1/me").catch(report));
$("sign-in").hidden = Boolean(me);
$("account").append(me?.name ?? "", me ? button("Sign out", signOut) : button("Sign in", signIn));
if (me) await (me.matches[0] ? play(me.matches[0].id) : lobby("Welcome.")).catch(report);
