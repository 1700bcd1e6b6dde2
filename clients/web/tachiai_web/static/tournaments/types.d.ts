// What the page reads of the API's tournaments.

type Api = import("../core/api.js").Api;

interface Named {
  id: string;
  name: string | null;
  bot: boolean;
}

interface TournamentSummary {
  id: string;
  name: string;
  game: string;
  system: "swiss" | "round-robin" | "gauntlet";
  status: "open" | "running" | "finished" | "cancelled";
  version: number;
  organiser: Named;
  ruleset: string | { name: string };
  clock: { name: string; initial: number; increment: number };
  open: boolean;
  paused: boolean;
  break_seconds: number;
  weaker?: boolean;
  repeat: "daily" | "weekly" | null;
  time_zone: string | null;
  round: number;
  rounds: number | null;
  games: number;
  starts_at: string | null;
  started_at: string | null;
  series: string;
  previous: string | null;
  next: string | null;
  stop_reason: string | null;
  entrant_count: number;
  entry?: "invited" | "joined" | "absent" | "left" | null;
}

interface Standing extends Named {
  rank: number;
  entry: "joined" | "absent" | "left";
  sits_out: boolean;
  removed: boolean;
  bot_version: string | null;
  points: number;
  games: number;
  timeouts: number;
  abandoned: number;
  unreliable: boolean;
  tiebreaks: Record<string, number>;
  elo: number | null;
  elo_interval: [number, number] | null;
  break_until: string | null;
}

/** One of the caller's tournaments, as `/v1/me` has it. */
interface OwnEntry
  extends Pick<
    TournamentSummary,
    "id" | "name" | "system" | "status" | "paused" | "round" | "rounds" | "entrant_count"
  > {
  entry: "invited" | "joined" | "absent";
  rank: number | null;
  sits_out: boolean;
  next_at: string | null;
  match: string | null;
  pairing: CardRound["status"] | null;
  show_up_by: string | null;
}

interface CardRound {
  round: number;
  opponent: Named | null;
  status: Pairing["status"] | "unpaired";
  basis: "opponent" | "dropped" | "unplayed" | null;
  points: number;
  matches: string[];
  tiebreaks: Record<string, number>;
}

/** What `textField` keeps. */
interface Field {
  text: string;
  fault: (() => string) | null;
}

interface Pairing {
  players: Named[];
  points: number[];
  status: "waiting" | "live" | "played" | "forfeit" | "bye" | "void";
  unscored: number;
  matches: string[];
  live: string[];
}

/** A few of the matches that one bot lost, those lost by a fault first. */
interface Losses {
  player: Named;
  count: number;
  faults: number;
  matches: { id: string; opponent: Named; fault: string | null }[];
}

type RunRating = Pick<Standing, "name" | "bot_version" | "elo" | "elo_interval">;

interface Tournament extends TournamentSummary {
  max_entrants: number;
  delay: { reason: "break" | "entrants" | "paused"; until: string | null } | null;
  waits_for_room: boolean;
  progress: { done: number; total: number; unscored: number };
  /** A gauntlet's first entrant. */
  tested: Named | null;
  invited: Named[];
  declined: (Named & { reason: string | null })[];
  removed: Named[];
  /** The rounds of the player who was asked for. */
  card: { player: Named; rounds: CardRound[] } | null;
  standings: Standing[];
  pairings: Pairing[];
  losses?: Losses[];
  scoring: number;
  /** The earlier runs, oldest first. */
  history: {
    id: string;
    started_at: string | null;
    scoring: number;
    ratings: RunRating[];
    regressions: Tournament["regressions"];
  }[];
  regressions: { bot: string | null; opponent: string | null; score: number; baseline: number }[];
}
