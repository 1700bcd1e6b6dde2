// What the lab's screens work with.

interface WholeRuleset {
  name: string;
  [field: string]: unknown;
}

interface LabOffer {
  /** The built-in rulesets that are listed as versions. */
  rulesets: string[];
  /** The metrics that a goal may name, and how each is written. */
  metrics: Record<string, "share" | "amount">;
  /** Those that a playtest shows at a glance. */
  headline: string[];
  /** The goals that a balance search starts with. */
  goals: GoalChoice[];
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
  rivals: string[];
  baseline: string | null;
  variants: string[] | null;
  stacking: string;
  bots: string[];
  games: number;
  paper: string;
  cards: WholeRuleset | null;
  file: string | null;
}

interface Estimate {
  value: number | null;
  change_interval?: [number, number] | null;
  /** An old report has none. */
  direction?: string;
}

interface PlaytestReport {
  results: {
    ruleset: string;
    bot: string;
    games: number;
    metrics: Record<string, Estimate>;
    cards: { name: string; verdict?: string | null }[];
  }[];
  warnings?: Record<string, string>[];
  changes?: ({ ruleset: string } & Record<string, string[]>)[];
  stopped?: { games_asked: number };
}
