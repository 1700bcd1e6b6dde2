// The shapes that the page's modules pass around, for `tsc --checkJs`. No browser loads this file.

/** JSON whose shape is a game's or a route's own. /openapi.json describes it. */
// biome-ignore lint/suspicious/noExplicitAny: the server's schema is the authority
type Json = any;

/** What `h` describes, or text, or a list of them. Null and false draw nothing. */
type Drawn = unknown;

interface Seat {
  id: string;
  name: string | null;
  bot: boolean;
  rating: number;
  rating_change: number | null;
  unrated_reason?: string | null;
}

interface Match {
  id: string;
  game: string;
  ruleset: Json;
  ruleset_name: string;
  link: LinkMention | null;
  /** The reader's own answer, after a link's match. */
  feedback?: Feedback | null;
  rated: boolean;
  status: "live" | "finished" | "aborted";
  version: number;
  finished_at: string | null;
  players: Seat[];
  seat: number | null;
  to_move: number | null;
  clock: { remaining: number[]; stopped?: boolean };
  result: { winners: number[]; reason: string } | null;
  abort_reason: string | null;
  left_by: number | null;
  /** How a hosted bot failed, and so resigned. */
  fault?: { seat: number; kind: string } | null;
  from: { match: string; index: number } | null;
  tournament?: string | null;
  view: Json;
  legal_actions: Json[];
}

/** A challenge. One for more than two has `seats`, and is called a table. */
interface Gathering {
  id: string;
  game: string;
  ruleset: Json;
  ruleset_name: string;
  link: LinkMention | null;
  clock: Json;
  status: string;
  version: number;
  match: string | null;
  rematch_of: string | null;
  decline_reason: string | null;
  challenger: Named;
  opponent: Named | null;
  seats: { player: Named | null; accepted: boolean }[];
}

/** A sentence about an event. A `major` one is what a reader in a hurry should not miss. */
interface Line {
  event: Json;
  /** The seats on the side of the event's seat. It is empty for an event of no seat. */
  side: number[];
  text: string;
  major: boolean;
}

/** A row of pictures in the recap, for these events. A banner stays in view, and is twice as high. */
interface Happening {
  key: string | number;
  events: Json[];
  /** Whose it is: `near`, `far` or nobody's. */
  side: string | null;
  isBanner?: boolean;
  draw(): Drawn;
}

/** An action that a review or a lesson points out. */
interface Mark {
  action: Json;
  kind: "played" | "better" | "hint";
}

/** What narration needs. `history` is all of the match's events so far. */
interface Story {
  names: string[];
  ruleset: Json;
  history: Json[];
}

interface Row {
  label?: string;
  seats: number[];
}

/** What a board draws. */
interface Table {
  view: Json;
  /** The view as far as its events have been acted out, while that lags behind `view`. */
  staged?: Json;
  /** In a replay, each seat's own view. */
  views?: Json[];
  /** The seat drawn nearest. */
  near: number;
  names: string[];
  events: Json[];
  /** The narration of what has just happened. */
  recent?: Line[];
  marks?: Mark[];
  /** Actions on the table whose events have not come. */
  draft: Json[];
  /** What to say while nothing is asked. */
  status: string;
  /** Whether the near seat is the reader's, who is then called "You". */
  isOwn?: boolean;
  /** Whether this is one's own live match. */
  playing?: boolean;
  /** While one is to move there. */
  turn?: import("./match/decision.js").Decision | null;
  /** Why the turn's last action was refused. */
  refusal?: string | null;
  /** What the board keeps for the player through a reload. */
  notes?: Pick<import("./match/notes.js").Notes, "value" | "update">;
}

/** What the server says of a game. */
interface GameFacts {
  /** These five are as in `/v1/games`. */
  id: string;
  seats: number;
  ranked: boolean;
  rulesets: string[];
  variants: string[];
  /** The id of the game whose rulesets it uses. */
  base: string;
  /** The seats of each side. */
  sides: number[][];
  /** The house bots that it gives a rating. */
  ratedBots: string[];
  /** The names of its optional parts, such as `sheets`. */
  parts: string[];
  /** Whether a decision may have several actions. */
  hasSteps: boolean;
  hasBoard: boolean;
}

type Game = GameFacts & Board;

/** The default export of a game's game.js. The plain board gives whatever it leaves out. */
interface Board {
  /** A small picture for the lobby. */
  emblem(): Drawn;
  /** How to play. */
  guide?(ruleset: Json): Drawn;
  /** The function that it gives may keep a selection. */
  board(ruleset: Json): (table: Table) => Drawn;
  /** The scoreboard's rows, each with a seat of each side, in a game for more than two. */
  lineup?(view: Json): Row[];
  /** Why a seat is not being asked, where there is more to say than whose turn it is. */
  waiting?(view: Json, seat: number): string | null;
  /** What a player may look up, such as the discards. */
  details?(table: Table, ruleset: Json): Drawn;
  /** The view that shows an event as it happens, and for how long. */
  scene(view: Json, event: Json): { view: Json; seconds: number } | null;
  /** The view with one's own action on the table, until the rules API has judged it. */
  preview?(view: Json, action: Json): Json;
  /** The action to take without asking, if the player's notes say so. */
  automatic?(view: Json, notes: Json): Json | null;
  narrate(event: Json, story: Story): string | null;
  /** Those of the latest events that are news to the seat. */
  news(events: Json[], seat: number | null, ruleset: Json): Json[];
  isMajor(event: Json): boolean;
  /** Why an action was refused. */
  explain(rule: string, action: Json, view: Json, ruleset: Json): string | null;
  /** An action in the words of its button, or null for one that is not worth naming. */
  describe(action: Json, ruleset: Json, view?: Json): string | null;
  /** Loads the script of its guided first match. */
  lesson?(): Promise<{ default: Lesson }>;
  /** One view that has every hand, from each seat's own. */
  faceUp(views: Json[]): Json;
  /** A table of its cards, if the lab can change them. */
  cardList?(ruleset: Json): Drawn;
  /** What the lab's screens offer for it. */
  lab?: Partial<LabOffer>;
}
