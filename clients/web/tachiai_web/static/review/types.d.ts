// A review's report, as /openapi.json describes it.

interface Judged {
  index: number;
  seat: number;
  chance: number;
  played: Json[];
  best: Json[];
  loss: number;
  verdict: string;
}

interface ReviewedMoment {
  kind: string;
  index: number;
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
