// A link by which anybody plays a designer's version.

/** As a match or a challenge names it. */
interface LinkMention {
  id: string;
  owner: Named;
}

interface PlayLink extends LinkMention {
  game: string;
  /** Null once it is closed. */
  ruleset: Json;
  ruleset_name: string;
  status: "open" | "closed";
  created_at: string;
}

interface Feedback {
  fun: number;
  comment?: string | null;
}
