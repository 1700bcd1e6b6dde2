// What the balance search's screens work with.

/** A goal as the form holds it. `way` is the end of its words' key, such as `above.keeps`. */
interface GoalChoice {
  metric: string;
  way: string;
  value: string;
}

interface BalanceChoices {
  /** From before the account kept them. */
  goals: GoalChoice[];
  locks: string[];
  maxChanges: number;
  /** The budget; null leaves it to the server. */
  games: number | null;
}

interface Goal {
  text: string;
  metric: string;
}

interface BalanceFigures {
  metrics: Record<string, Estimate>;
  second_bot_metrics: Record<string, Estimate>;
}

interface Candidate extends BalanceFigures {
  changes_by_language: Record<string, string[]>;
  ruleset: WholeRuleset;
  meets_goals: boolean;
  verdicts: string[] | null;
  second_bot_verdicts: string[] | null;
}

interface BalanceReport {
  ruleset: string;
  bots: string[];
  goals: Goal[];
  max_changes: number;
  games: number;
  rulesets_tried: number;
  meets_goals: boolean;
  baseline: BalanceFigures;
  candidates: Candidate[];
  warnings: Record<string, string>[];
  stopped?: object;
}
