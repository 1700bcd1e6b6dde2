// A review's report, as /openapi.json describes it, and what the parts of its screen share.

interface Judged {
  index: number;
  seat: number;
  chance: number;
  played: Json[];
  best: Json[];
  loss: number;
  verdict: string;
  /** Older reports have none. */
  reason?: { kind: string; played: number; best: number } | null;
}

interface ReviewedMoment {
  kind: string;
  index: number;
  until: number;
  before: number;
  after: number;
}

interface ReviewedSeat {
  seat: number;
  score: number | null;
  decisions: number;
  faults: Record<string, number>;
  play: number;
  luck: number;
  leaving: number;
  moments: ReviewedMoment[];
}

interface ReviewReport {
  decisions: Judged[];
  seats: ReviewedSeat[];
}

/** The finished match that is being looked at. */
interface Reviewed {
  api: Api;
  game: Game;
  ruleset: Json;
  match: Match;
  names: string[];
  review: import("./review.js").Review;
  positions: import("../match/positions.js").Positions;
}
