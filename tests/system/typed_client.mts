// Plays with the types that test_openapi.py generates. Each line marked as an error must be one.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

function got<Data>(answer: { data?: Data; error?: unknown }): Data {
  if (answer.data === undefined) throw new Error(JSON.stringify(answer.error));
  return answer.data;
}

const baseUrl = process.argv[2];
const anyone = createClient<paths>({ baseUrl });
const { token } = got(await anyone.POST("/v1/players", { body: { name: "typed" } }));
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

const ruleset = { extends: "standard", max_bouts: 3 };
const practice = { game: "sumo", bot: "random", ruleset } as const;
let match = got(await api.POST("/v1/matches", { body: practice }));
const path = { id: match.id };
while (match.status === "live" && match.game === "sumo") {
  const hand: string[] = match.view.players[match.seat ?? 0].hand ?? [];
  const attack = match.legal_actions.find((it) => it.type === "attack" && hand.includes(it.card));
  const action = attack ?? match.legal_actions[0];
  const body = { version: match.version, actions: [action] };
  const query = { after: match.version, wait: 3 };
  match = action
    ? got(await api.POST("/v1/matches/{id}/actions", { params: { path }, body }))
    : got(await api.GET("/v1/matches/{id}", { params: { path, query } }));
}

const record = got(await api.GET("/v1/matches/{id}/record", { params: { path } }));
const ofSumo = { params: { path: { game: "sumo" } }, body: record } as const;
const { verified } = got(await api.POST("/v1/games/{game}/replay", ofSumo));
const late = await api.POST("/v1/matches/{id}/resign", { params: { path } });

const given = { id: got(await api.POST("/v1/matches", { body: practice })).id };
await api.POST("/v1/matches/{id}/resign", { params: { path: given } });
const params = { path: given, header: { "Last-Event-ID": "0" } };
const page = got(await api.GET("/v1/matches/{id}/events", { params }));
const last = typeof page === "string" ? undefined : page.items.at(-1);
const reason = last?.type === "game_over" && last.result.reason === "resigned" && last.result.reason;
console.log(match.status, verified, late.error?.code, reason);

export function wrong(one: Schemas["Match"], event: Schemas["MatchEvent"], problem: Schemas["Problem"]) {
  // @ts-expect-error
  api.POST("/v1/matches/{id}/actions", { params: { path }, body: { version: 1, actions: [{ type: "atack", card: "x" }] } });
  // @ts-expect-error
  api.POST("/v1/matches", { body: { game: "sumo", bot: "random", ruleset: { target: "ten" } } });
  // @ts-expect-error
  one.veiw;
  // @ts-expect-error
  if (one.game === "face-to-face") one.view.ring;
  // @ts-expect-error
  if (event.type === "bout_started") event.result;
  // @ts-expect-error
  problem.code === "not_fuond";
}
