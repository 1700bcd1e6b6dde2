// What the page reads of a Sumo ruleset, and how Sumo's board is extended.

type SumoValue = boolean | number | number[];
type SumoEffect = Record<string, SumoValue | string[]>;

interface SumoClause {
  on?: string;
  if?: string;
  effect: SumoEffect;
}

interface SumoEntry {
  /** An extra's. */
  kind?: string;
  /** A move's. */
  impetus?: number;
  effect: SumoEffect;
  clauses?: SumoClause[];
}

interface SumoRuleset {
  name: string;
  target: number;
  bout_reward: number | number[];
  deal: number[];
  hand_limit: number[];
  keep_stratagems: boolean;
  external_judge: boolean;
  edge_loses: boolean;
  overtime: number;
  moves: SumoEntry[];
  extras: SumoEntry[];
}

/** What a game that is played on Sumo's board adds to it. `seat` is a side's seat in the ring. */
interface SumoAdditions {
  underScore?(table: Table, seat: number): Drawn;
  underHand?(table: Table, ruleset: Json, seat: number): Drawn;
  answer?(table: Table): Drawn;
}
