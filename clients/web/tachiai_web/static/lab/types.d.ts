// What the lab's screens work with.

interface WholeRuleset {
  name: string;
  [field: string]: unknown;
}

interface LabOffer {
  /** The built-in rulesets that are listed as versions. */
  rulesets: string[];
  /** How each metric is written. */
  metrics: Record<string, "share" | "points" | "amount">;
  /** Those that a playtest shows at a glance. */
  headline: string[];
  /** The names of the options and the cards that a balance search can be told to leave alone. */
  options: string[];
  cardNames(ruleset: Json): string[];
}

interface UploadSummary {
  id: string;
  name: string;
  game: string;
  filename: string;
  created_at: string;
  warning_count: number;
  /** Its `id` is null if it is built in, or has been deleted. */
  parent: { id: string | null; name: string } | null;
  origin: "sheet" | "ruleset" | "fix";
}

/** A line in the list of versions: an upload, a built-in ruleset, or cards kept in the browser. */
interface VersionEntry {
  id: string;
  name: string;
  upload?: UploadSummary;
}

interface Version extends VersionEntry {
  /** As a request names it: a built-in one's name, or the ruleset whole. */
  ruleset: string | WholeRuleset;
  cards: WholeRuleset;
  /** Each by language. */
  warnings: Record<string, string>[];
}

/** One ruleset of a playtest, under the name that the playtest gives it. */
interface Contender {
  name: string;
  ruleset: string | WholeRuleset;
  warnings?: Record<string, string>[];
}

interface Bench {
  game: string | null;
  current: string | null;
  rivals: string[] | null;
  baseline: string | null;
  variants: string[] | null;
  stacking: string;
  bots: string[];
  games: number;
  paper: string;
  cards: WholeRuleset | null;
  file: string | null;
}

/** What the lab's steps work on. `game` is the one that the cards are tried in. */
interface Workshop {
  api: Api;
  game: Game;
  shelf: import("./shelf.js").Shelf;
  goals: import("./goals.js").Goals;
}

interface RunSummary {
  id: string;
  game: string;
  kind: string;
  status: string;
  ruleset_names: string[];
  bots: string[];
  seed: string;
  created_at: string;
  shared: boolean;
  mine: boolean;
}

interface Run extends RunSummary {
  rulesets: (string | WholeRuleset)[];
  under_test: string | null;
  /** Of a balance search: the version that it started from. */
  parent: string | null;
  report: Json;
}

/** One of a playtest's answers, in the reader's language. */
interface Answer {
  topic: "verdict" | "rival" | "real";
  ruleset: string;
  tone: string;
  question: string;
  headline: string;
  sentences: string[];
  listed: string[];
  findings: { tone: string; label: string; text: string }[];
  more_games: number | null;
}

interface Estimate {
  value: number | null;
  interval?: number[] | null;
  change_interval?: [number, number] | null;
  /** An old report has none. */
  direction?: string;
}

interface PlaytestResult {
  ruleset: string;
  /** Null for real matches, which say who their `players` were. */
  bot: string | null;
  players?: string;
  matches?: number;
  games: number;
  metrics: Record<string, Estimate | null>;
}

interface PlaytestReport {
  results: PlaytestResult[];
  goals?: Goal[];
  /** Seconds a decision. */
  pace?: number | null;
  warnings?: Record<string, string>[];
  changes?: ({ ruleset: string } & Record<string, string[]>)[];
  stopped?: { games_asked: number };
}
